"""Whether a command slows as its fight or the database grows. Discord is left out, lest it mask that."""

import time
from contextlib import AsyncExitStack
from statistics import median

from sqlalchemy import insert, select

from benchmarks.figures import Figure
from benchmarks.hosting import empty_database, opening
from bot.app.sixes import running
from bot.model.places import Place, User
from bot.model.request import Request
from bot.store import schema
from tests.support.loopback import stored
from tests.support.loopback.payloads import snowflake

STEPS, FIGHTS = 5_000, 100_000
_PAT = User(1, "Pat")
_PAGE = 2_000


class Fight:
    def __init__(self, sixes):
        channel = snowflake()
        self._sixes, self._place = sixes, Place(snowflake(), channel, channel)

    async def _use(self, command, options):
        await self._sixes.command(Request(_PAT, self._place, interaction_id=snowflake()), command, options)

    async def open(self):
        await self._use("rules set", {"setting": "auto-resolve", "value": "never"})
        for _, command, options in opening(pictures=False):
            await self._use(command, options)
        return self

    async def round(self):
        """Seconds a command, over an attack and the round that follows it."""
        began = time.perf_counter()
        await self._use("attack", {})
        await self._use("fight resolve", {})
        return (time.perf_counter() - began) / 2


async def _copy_fight(url, copies):
    """Store the one fight again and again at other tables, with every tenth still open."""
    async with stored.writing(url) as connection:
        fight = (await connection.execute(select(schema.fights))).mappings().one()
        steps = (await connection.execute(select(schema.steps))).mappings().all()
        for first in range(1, copies + 1, _PAGE):
            numbers = range(first, min(first + _PAGE, copies + 1))
            places = [dict.fromkeys(("server_id", "parent_id", "channel_id"), n) for n in numbers]
            rows = [
                {**fight, **place, "id": fight["id"] + n, "open_in": None if n % 10 else n}
                for n, place in zip(numbers, places, strict=True)
            ]
            await connection.execute(insert(schema.fights), rows)
            await connection.execute(
                insert(schema.steps), [{**step, "fight_id": row["id"]} for row in rows for step in steps]
            )


async def measure(options):
    steps, copies = (STEPS // 10, FIGHTS // 10) if options.quick else (STEPS, FIGHTS)
    async with AsyncExitStack() as stack:
        urls = [(await stack.enter_async_context(empty_database()))[1] for _ in range(3)]
        fights = [await Fight(await stack.enter_async_context(running(url))).open() for url in urls]
        for _ in range(steps // 2):
            await fights[1].round()
        await _copy_fight(urls[2], copies)
        turns = [[await fight.round() for fight in fights] for _ in range(30 if options.quick else 100)]

    empty, *grown = map(median, zip(*turns, strict=True))
    names = f"A command at step {steps:,} of a fight", f"A command with {copies:,} stored fights"
    for work, took in zip(names, grown, strict=True):
        yield Figure(
            work,
            f"median {took * 1e3:.2f} ms against {empty * 1e3:.2f} ms: {took / empty:.2f} times",
            "at most 1.5 times an empty database",
            took / empty <= 1.5,
        )
