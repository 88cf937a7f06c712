"""Which release wrote a database, and bringing its tables up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect

from counterfire.engine import BadInput
from counterfire.hosts.sqlite.connecting import read_only
from counterfire.hosts.sqlite.tables import metadata

_SCRIPTS = Path(__file__).parent / "migrations"
REVISIONS = sorted(path.name[:4] for path in (_SCRIPTS / "versions").glob("0*.py"))
LATEST = REVISIONS[-1]


def revision_of(path: Path) -> str | None:
    """None if there is no database yet. One that is not ours to change is refused, and not written to."""
    if not path.exists():
        return None
    try:
        with closing(read_only(path)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if "alembic_version" not in tables:
                if tables:
                    raise BadInput(f"{path}: is the database of another program")
                return None
            found = str(connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
    except sqlite3.Error as error:
        raise BadInput(f"{path}: cannot be opened: {error}") from None
    if found not in REVISIONS:
        raise BadInput(f"{path}: was written by a newer Counterfire; upgrade to open it")
    return found


def bring_up_to_date(connection: Connection) -> None:
    if not inspect(connection).has_table("alembic_version"):
        metadata.create_all(connection)
        connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
        connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (LATEST,))
        return
    # Alembic takes half a second to load, and is needed once a release.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
