"""Whether a command slows as its fight or the database grows. Discord is left out, lest it mask that."""

import time
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.figures import Figure
from benchmarks.hosting import empty_database, opening
from benchmarks.weekly_table import copy_fight, note_shown
from bot.app.sixes import running
from bot.model.places import Place, User
from bot.model.request import Request
from tests.support.loopback.payloads import snowflake

STEPS, FIGHTS = 5_000, 100_000
_PAT = User(1, "Pat")


class Fight:
    def __init__(self, sixes):
        channel = snowflake()
        self._sixes, self.place = sixes, Place(snowflake(), channel, channel)

    async def _use(self, command, options):
        await self._sixes.command(Request(_PAT, self.place, interaction_id=snowflake()), command, options)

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
        took = (time.perf_counter() - began) / 2
        await note_shown(self._sixes, self.place)
        return took


def _other_tables(copies):
    """Every tenth fight is still open."""
    return [
        dict.fromkeys(("server_id", "parent_id", "channel_id"), n) | {"open_in": None if n % 10 else n}
        for n in range(1, copies + 1)
    ]


async def measure(options):
    steps, copies = (STEPS // 10, FIGHTS // 10) if options.quick else (STEPS, FIGHTS)
    async with AsyncExitStack() as stack:
        urls = [(await stack.enter_async_context(empty_database()))[1] for _ in range(3)]
        fights = [await Fight(await stack.enter_async_context(running(url))).open() for url in urls]
        for _ in range(steps // 2):
            await fights[1].round()
        await copy_fight(urls[2], fights[2].place.channel_id, _other_tables(copies))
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
