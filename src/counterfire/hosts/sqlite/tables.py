"""The tables as they are today. Every change needs a migration in `migrations/versions`."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, MetaData, Table, Text

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("header", Text, nullable=False),
    Column("content", Text, nullable=False, server_default="", index=True),
    Column("company", Text, nullable=False),
    Column("notice", Text, nullable=False),
    # Goes up with every change, undo included, so that a stale order can be told from a fresh one.
    Column("revision", Integer, nullable=False),
    # These let the lobby list games without replaying them.
    Column("title", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("waiting", Text, nullable=False, server_default=""),
    Column("over", Boolean, nullable=False),
    Column("updated", Float, nullable=False, index=True),
)

# A scenario with its map and values, which many games share.
contents = Table("contents", metadata, Column("hash", Text, primary_key=True), Column("data", Text, nullable=False))

game_links = Table(
    "game_links",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("game", Text, ForeignKey("games.id", ondelete="CASCADE"), nullable=False, index=True),
)

game_chat = Table(
    "game_chat",
    metadata,
    Column("game", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("said", Float, nullable=False),
)

game_rows = Table(
    "game_rows",
    metadata,
    Column("game", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("data", Text, nullable=False),
)

campaigns = Table(
    "campaigns",
    metadata,
    # Also the public link, which can only look, until `campaign_links` has one with the role "public".
    Column("id", Text, primary_key=True),
    # These three let the host list campaigns without replaying them.
    Column("name", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("updated", Float, nullable=False),
)

campaign_entries = Table(
    "campaign_entries",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("data", Text, nullable=False),
)

campaign_links = Table(
    "campaign_links",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False),
    Column("role", Text, nullable=False),
    Column("player", Integer),
    # With an organiser's secret this gives the join link's, which can so be shown again without being stored.
    # With the campaign's id it gives the public link's.
    Column("salt", Text),
)

host_notes = Table(
    "host_notes",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
