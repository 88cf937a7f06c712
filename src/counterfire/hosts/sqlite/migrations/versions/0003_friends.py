"""Seats' links and chat; and what a game is played with moves out of its row, which is rewritten at every move."""

import json
from hashlib import sha256
from secrets import token_urlsafe

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "contents", sa.Column("hash", sa.Text, primary_key=True), sa.Column("data", sa.Text, nullable=False)
    )
    op.create_table(
        "game_links",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False, index=True),
    )
    op.create_table(
        "game_chat",
        sa.Column("game", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("said", sa.Float, nullable=False),
    )
    op.alter_column("games", "players", new_column_name="company")
    for column in ("content", "waiting"):
        op.add_column("games", sa.Column(column, sa.Text, nullable=False, server_default=""))
    for column in ("content", "updated"):
        op.create_index(f"ix_games_{column}", "games", [column])
    connection = op.get_bind()
    for game_id in connection.exec_driver_sql("SELECT id FROM games").scalars().all():
        _convert(connection, game_id)


def _convert(connection: sa.Connection, game_id: str) -> None:
    """Its id goes on opening every person's seat. Until the next move, every seat counts as awaited."""
    run = connection.exec_driver_sql
    header, players = map(json.loads, run("SELECT header, company FROM games WHERE id = ?", (game_id,)).one())
    content, watch = json.dumps(header.pop("content"), ensure_ascii=False), token_urlsafe(18)
    places = {seat: {"player": who, "link": _hash(game_id) if who == "person" else ""} for seat, who in players.items()}
    run("INSERT OR IGNORE INTO contents VALUES (?, ?)", (_hash(content), content))
    run("INSERT INTO game_links VALUES (?, ?)", [(_hash(link), game_id) for link in (game_id, watch)])
    changed = (json.dumps(header), json.dumps({"places": places, "watch": watch}), _hash(content), " ".join(players))
    run("UPDATE games SET header = ?, company = ?, content = ?, waiting = ? WHERE id = ?", (*changed, game_id))


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
