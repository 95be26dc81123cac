"""Looking into the database that a process uses, and getting in its way."""

from contextlib import asynccontextmanager

from sqlalchemy import func, select, text

from bot.model.places import Place
from bot.store import engines, schema
from bot.store.database import Database


async def steps_in(database_url, *channels):
    """For each channel, every step of its newest fight."""

    def read(store):
        places = (Place(each.server or 0, each.parent or each.id, each.id) for each in channels)
        return [list(store.fights.steps(store.fights.newest_in(place))) for place in places]

    database = Database(database_url)
    try:
        return await database.use(read)
    finally:
        await database.close()


@asynccontextmanager
async def writing(database_url):
    engine = engines.writer(engines.read_url(database_url))
    try:
        async with engine.begin() as connection:
            yield connection
    finally:
        await engine.dispose()


async def rows(database_url, query):
    async with writing(database_url) as connection:
        return (await connection.execute(query)).all()


async def rolls_in_history(database_url, channel):
    query = select(func.count()).select_from(schema.history).filter_by(channel_id=channel.id)
    return (await rows(database_url, query))[0][0]


@asynccontextmanager
async def locked(database_url):
    """Let others read, and keep them from writing."""
    async with writing(database_url) as connection:
        if connection.dialect.name != "sqlite":  # There, beginning takes the lock.
            await connection.execute(text(f"LOCK {', '.join(schema.metadata.tables)} IN EXCLUSIVE MODE"))
        yield


def events(steps, kind):
    return [event for step in steps for event in step.snapshot.events if isinstance(event, kind)]
