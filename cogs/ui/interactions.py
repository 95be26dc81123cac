"""Where every interaction is served: paced, deferred if slow, and answered whatever goes wrong."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from math import ceil
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.app_commands import Cooldown

from bot.app.sixes import Sixes
from bot.cards import Card, cards_for, refusal_card
from bot.cards.notices import fault_card
from bot.metrics import Metrics
from bot.model.replies import Reply
from bot.model.request import Request
from bot.model.results.fight import FightLog
from cogs.ui.delivery import Delivery
from cogs.ui.messages import Message, messages_of
from cogs.ui.requests import request_of
from rules.refusal import Refusal

log = logging.getLogger(__name__)

Work = Callable[[Request], Awaitable[Reply]]

DEFER_AFTER = 1.5  # Of Discord's 3 seconds, leaving the rest for the network.
_REMEMBERED = 5_000
_AT_ONCE = 3  # Of one user's commands. The rest of a flood waits its turn here, not in the database's queue.


class InteractionHandler:
    """Runs the work of each interaction and sends its cards, or a refusal, or word of a fault."""

    def __init__(self, sixes: Sixes, commands_a_minute: int) -> None:
        self.sixes = sixes
        self.metrics = Metrics()
        self._rate = commands_a_minute
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._cooldowns: OrderedDict[int, Cooldown] = OrderedDict()
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._turns: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._under_way: set[asyncio.Task[object]] = set()
        self._closing = False

    async def serve(
        self,
        interaction: discord.Interaction,
        name: str,
        work: Work,
        *,
        queue: int | None = None,
        spent_question: bool = False,
    ) -> None:
        """Interactions with the same `queue` are done and sent one at a time."""
        if interaction.id in self._seen:
            return
        _remember(self._seen, interaction.id, None)
        began, delivery, task = time.monotonic(), Delivery(interaction), asyncio.current_task()
        assert task
        self._under_way.add(task)
        lock = self._queues.setdefault(queue, asyncio.Lock()) if queue else nullcontext()
        deferring: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER, lambda: deferring.append(asyncio.create_task(delivery.defer()))
        )
        try:
            async with lock:
                outcome, messages = await self._prepare(interaction, work)
                timer.cancel()
                for deferral in deferring:
                    await deferral
                arrived = await delivery.deliver(
                    messages, spent_question=spent_question and outcome == "done"
                )
            outcome, took = outcome if arrived else "undelivered", time.monotonic() - began
            self.metrics.served(name, outcome, took)
            log.debug("Interaction %s: %s %s in %.0f ms", interaction.id, name, outcome, took * 1_000)
        finally:
            timer.cancel()
            self._under_way.discard(task)

    async def out_of_date(
        self, interaction: discord.Interaction, error: discord.app_commands.AppCommandError
    ) -> None:
        """Answer a command that Discord knows differently. Our own errors never reach the command tree."""
        log.warning("Discord sent a command that doesn't match: %r", error)

        async def work(_: Request) -> Reply:
            raise Refusal(
                "Discord's copy of that command is out of date. Restart your Discord app, and try again."
            )

        await self.serve(interaction, "unknown", work)

    async def _prepare(self, interaction: discord.Interaction, work: Work) -> tuple[str, list[Message]]:
        limit = interaction.filesize_limit
        try:
            outcome, cards = await self._cards(interaction, work)
            return outcome, await messages_of(cards, limit)
        except Exception:
            return "fault", await messages_of([fault_card(log)], limit)

    async def _cards(self, interaction: discord.Interaction, work: Work) -> tuple[str, list[Card]]:
        try:
            if self._closing:
                raise Refusal("Sixes is restarting, so nothing was changed. Try again in a moment.")
            if wait := self._cooldown(interaction.user.id).update_rate_limit():
                raise Refusal(
                    f"That is over {self._rate} commands in a minute. Try again in {ceil(wait)} seconds."
                )
            async with self._turns.setdefault(interaction.user.id, asyncio.Semaphore(_AT_ONCE)):
                reply = await work(request_of(interaction))
                long = any(isinstance(response.result, FightLog) for response in reply)
                return "done", await asyncio.to_thread(cards_for, reply) if long else cards_for(reply)
        except Refusal as refusal:
            return "refused", [refusal_card(refusal)]

    def _cooldown(self, user_id: int) -> Cooldown:
        cooldown = self._cooldowns.pop(user_id, None) or Cooldown(self._rate, 60)
        _remember(self._cooldowns, user_id, cooldown)
        return cooldown

    async def finish(self, seconds: float) -> None:
        """Take nothing new, and wait for what is under way."""
        self._closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._under_way:  # Latecomers are told that Sixes is restarting.
                    await asyncio.wait(self._under_way)


def _remember(recent: OrderedDict[int, Any], key: int, value: object) -> None:
    recent[key] = value
    if len(recent) > _REMEMBERED:
        recent.popitem(last=False)
