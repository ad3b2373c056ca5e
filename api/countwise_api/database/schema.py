"""Brings the database up to date. Any number of replicas may do so at once."""

import threading
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError

from countwise_api.database.connection import connect
from countwise_shared.settings import Settings

MIGRATIONS = Path(__file__).with_name("migrations")
ADVISORY_LOCK = int.from_bytes(b"countwis")
_ALEMBIC = threading.Lock()  # it keeps its context in a global


def migrate(settings: Settings) -> None:
    """Called as a command starts, and ends it with the cause if the database can't be used."""
    try:
        upgrade(settings)
    except (DBAPIError, OSError) as error:
        setting = "COUNTWISE_DATABASE_URL" if settings.database_url else "COUNTWISE_DATA_DIR"
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise SystemExit(f"Can't use the database. Check {setting}. {cause}") from None
    except CommandError as error:
        raise SystemExit(f"A newer Countwise wrote this database. {error}") from None


def upgrade(settings: Settings) -> None:
    engine = connect(settings)
    try:
        with _ALEMBIC, engine.begin() as connection:
            # On SQLite the transaction itself is the lock.
            if connection.dialect.name == "postgresql":
                connection.execute(select(func.pg_advisory_xact_lock(ADVISORY_LOCK)))
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "heads")
    finally:
        engine.dispose()
