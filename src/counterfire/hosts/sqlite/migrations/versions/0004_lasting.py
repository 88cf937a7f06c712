"""Stand-ins move from the host's notes to their campaign's log, so that its file holds them."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _log_stand_ins(op.get_bind())


def _log_stand_ins(connection: sa.Connection) -> None:
    run = connection.exec_driver_sql
    for note, value in run("SELECT name, value FROM host_notes WHERE name LIKE 'stand-in %' ORDER BY rowid").all():
        _, campaign, kind, name = note.split(" ", 3)
        latest = "SELECT number, data FROM campaign_entries WHERE campaign = ? ORDER BY number DESC"
        if last := run(latest, (campaign,)).first():
            stand_in = value if kind == "troops" else json.loads(value)
            name = name if kind == "troops" else stand_in["name"]
            entry = {
                "when": json.loads(last.data)["when"],
                "by": "battle",
                "told": f"How {name} fights on screen is now kept with the campaign.",
                "change": {"kind": "stood-in", "name": name, "stand_in": stand_in},
            }
            run("INSERT INTO campaign_entries VALUES (?, ?, ?)", (campaign, last.number + 1, json.dumps(entry)))
    run("DELETE FROM host_notes WHERE name LIKE 'stand-in %'")
