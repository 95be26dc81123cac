"""Making and upgrading the tables, once, however many processes start together."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, exc, text
from sqlalchemy.util import greenlet_spawn

from bot.store import engines
from bot.store.admin import backups
from rules.refusal import Refusal

log = logging.getLogger(__name__)

SCRIPTS = Path(str(files("migrations")))
_ONE_AT_A_TIME = text("SELECT set_config('lock_timeout', '0', true), pg_advisory_xact_lock(666666)")


async def upgrade(url: URL, scripts: Path = SCRIPTS) -> None:
    with explained(url):
        if file := engines.sqlite_file(url):
            file.parent.mkdir(parents=True, exist_ok=True)
            if not file.exists():
                file.touch(mode=0o600)
        if await is_current(url, scripts):
            return
        # With foreign keys on, SQLite's way of altering a table would delete the rows that refer to it.
        engine = engines.writer(url, foreign_keys=False, patient=True)
        try:
            async with engine.begin() as connection:
                await connection.run_sync(_migrate, file, scripts)
        finally:
            await engine.dispose()


async def is_current(url: URL, scripts: Path = SCRIPTS) -> bool:
    """Whether no migration is due. It only reads, so a newer database is refused untouched."""
    engine = engines.reader(url)

    def look() -> bool:
        with engine.sync_engine.connect() as connection:
            return _revision(connection, scripts) == ScriptDirectory(scripts).get_current_head()

    try:
        return await greenlet_spawn(look)
    finally:
        await engine.dispose()


@contextmanager
def explained(url: URL) -> Iterator[None]:
    """Turn a failure to open the database into one line that names it."""
    try:
        yield
    except Exception as error:
        if not (isinstance(error, exc.DBAPIError | sqlite3.Error | OSError) or hasattr(error, "sqlstate")):
            raise
        cause = " ".join(str(getattr(error, "orig", error)).split()) or type(error).__name__
        raise Refusal(f"The database at {named(url)} can't be used: {cause}") from error


def named(url: URL) -> str:
    """Without its password."""
    return str(engines.sqlite_file(url) or url.set(query={}).render_as_string())


def _revision(connection: Connection, scripts: Path) -> str | None:
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in {script.revision for script in ScriptDirectory(scripts).walk_revisions()}:
        raise Refusal(
            f"The database is from a newer Sixes (revision {revision}), and was left alone. Upgrade Sixes."
        )
    return revision


def _migrate(connection: Connection, file: Path | None, scripts: Path) -> None:
    if file is None:
        connection.execute(_ONE_AT_A_TIME)
    revision = _revision(connection, scripts)
    if revision == ScriptDirectory(scripts).get_current_head():
        return
    if file and revision:
        copy = file.with_name(f"{file.name}.revision-{revision}.backup")
        backups.copy_sqlite(file, copy)
        log.info("Backed the database up to %s before upgrading it", copy)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, "head")
    if file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Refusal("The upgrade would have left rows that refer to nothing, and was taken back.")
