"""All that a database holds, to search for traces."""

from sqlalchemy import select

from bot.store.schema import metadata
from tests.support.loopback import stored


async def dumped(database, *names):
    """The rows of these tables, or of all. A compressed column is read as its text."""
    tables = [table for table in metadata.sorted_tables if not names or table.name in names]
    async with stored.writing(database.url.render_as_string(hide_password=False)) as connection:
        return [
            tuple(row)
            for table in tables
            for row in await connection.execute(select(table).order_by(*table.primary_key))
        ]
