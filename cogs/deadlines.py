"""What Sixes does unasked: deadlines and reminders, and writing the history."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

import discord
from discord.ext import commands, tasks

from bot.app.background import deadline_posts
from bot.app.background.deadline_posts import DeadlinePost
from bot.app.sixes import Sixes
from bot.cards import cards_for
from bot.store.transaction import StoreDown
from cogs.ui.delivery import FAILURES, send
from cogs.ui.messages import messages_of

log = logging.getLogger(__name__)

TICK_SECONDS = 5
_AT_ONCE = 4  # So that one slow post doesn't hold up every other table's.
_POST_SECONDS = 30  # discord.py would sit out a rate limit of any length.
_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(minutes=1), timedelta(hours=1)
_FILE_LIMIT = 8_000_000
_FOR_GOOD = {
    10003: "the channel was gone",
    50001: "Sixes had no access to the channel",
    50007: "your DMs were closed",
    50013: "Sixes lacked a permission here",
    50083: "the thread was archived",
    160005: "the thread was locked",
}


@dataclass(frozen=True, slots=True)
class _Retry:
    pause: timedelta
    until: datetime


class Deadlines(commands.Cog):
    def __init__(self, client: discord.Client, sixes: Sixes, serves: Callable[[int], bool]) -> None:
        """`serves` says whether a server is on one of this process's shards."""
        self._client = client
        self._sixes = sixes
        self._serves = serves
        self._busy = asyncio.Lock()
        self._retries: dict[int, _Retry] = {}
        self._outages = 0  # How often this tick has found the database unavailable.
        self._stopping = False

    async def cog_load(self) -> None:
        self._tick.change_interval(seconds=TICK_SECONDS)
        self._tick.start()

    async def cog_unload(self) -> None:
        self._stopping = True
        async with self._busy:  # A round that has been fought is posted first.
            self._tick.cancel()
        await self._sixes.history.write()

    @tasks.loop()
    async def _tick(self) -> None:
        async with self._busy:
            await self.tick()

    async def tick(self) -> None:
        was_down, self._outages = self._outages, 0
        for chore in (self._sixes.history.write, self._fire_all):
            try:
                await chore()
            except StoreDown:
                self._outages += 1
            except Exception:  # The loop would stop for good.
                log.exception("Timed work failed")
        if self._outages and not was_down:
            log.warning("The database is unavailable, so deadlines wait")

    async def _fire_all(self) -> None:
        due = [
            fight_id
            for fight_id, server_id in await deadline_posts.due(self._sixes)
            if self._serves(server_id)
        ]
        self._retries = {each: self._retries[each] for each in due if each in self._retries}
        waiting = iter(due)

        async def fire_in_turn() -> None:
            for fight_id in waiting:
                if self._stopping:
                    return
                try:
                    await self._fire(fight_id)
                except StoreDown:  # The other workers go on, in case only this fight's row is locked.
                    self._outages += 1
                    return

        await asyncio.gather(*(fire_in_turn() for _ in due[:_AT_ONCE]))

    async def _fire(self, fight_id: int) -> None:
        """A fight that fails is logged once, and tried ever more seldom."""
        now, aside = self._sixes.clock(), self._retries.get(fight_id)
        if aside and now < aside.until:
            return
        try:
            if post := await deadline_posts.fire(self._sixes, fight_id):
                await self._post(post)
        except StoreDown:
            raise
        except Exception:
            if aside is None:
                log.exception("The deadline of fight %s could not be fired", fight_id)
            pause = min(aside.pause * 2, _LONGEST_PAUSE) if aside else _FIRST_PAUSE
            self._retries[fight_id] = _Retry(pause, now + pause)

    async def _post(self, post: DeadlinePost) -> None:
        """Tried once. Whatever happens, the round is kept."""
        channel = self._client.get_partial_messageable(post.place.channel_id)
        try:
            for message in await messages_of(cards_for(post.reply), _FILE_LIMIT):
                await asyncio.wait_for(send(message, channel.send), _POST_SECONDS)
        except FAILURES as error:
            for_good = (
                isinstance(error, discord.Forbidden | discord.NotFound)
                or getattr(error, "code", 0) in _FOR_GOOD
            )
            reason = _FOR_GOOD.get(getattr(error, "code", 0), "Discord refused it or couldn't be reached")
            log.warning("Fight %s could not be posted: %s", post.fight_id, reason)
            await deadline_posts.posted(
                self._sixes,
                post,
                f"{reason}. The deadline waits for the next move" if for_good else reason,
                for_good=for_good,
            )
        else:
            await deadline_posts.posted(self._sixes, post)
