"""Getting messages to Discord. The change is stored by now, so a failure here loses nothing."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from cogs.ui.messages import Message

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_TOO_LATE = (10062, 10015, 50027)  # The interaction, or its token, has expired.
_ANSWERED = 40060
_AUTOMOD = (200000, 200001)
_UNPOSTED = "That was counted, but Discord wouldn't post it{}. In a fight, `/fight status` shows it."


async def send(message: Message, by: Callable[..., Awaitable[object]], **also: Any) -> None:
    """A message that is refused is tried again without its picture, then without its files."""
    try:
        await by(**message.arguments(), **also)
    except discord.HTTPException as error:
        lighter = message.lighter()
        if lighter is None or error.code in (*_TOO_LATE, _ANSWERED, *_AUTOMOD):
            raise
        await send(lighter, by, **also)


class Delivery:
    """The reply to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._thinking = False
        self._answered = False  # By a try that seemed to fail, so that discord.py doesn't know of it.
        self._tidy_up = False  # Whether the first response is a stand-in, to be deleted.

    async def defer(self) -> None:
        """Privately, since it isn't yet known whether the reply is a refusal."""
        try:
            await self._interaction.response.defer(ephemeral=True, thinking=True)
        except FAILURES as error:
            self._answered = getattr(error, "code", 0) == _ANSWERED
        else:
            self._thinking = True

    async def deliver(self, messages: list[Message], *, spent_question: bool = False) -> bool:
        """Returns whether every message arrived. A private reply takes the place of a `spent_question`."""
        if spent_question and messages[0].private:
            messages = [replace(messages[0], redraw=True), *messages[1:]]
        arrived = [await self._try(message) for message in messages]
        if self._tidy_up:
            with suppress(*FAILURES):
                await self._interaction.delete_original_response()
        return all(arrived)

    async def _try(self, message: Message) -> bool:
        try:
            await self._send(message)
        except FAILURES as error:
            code = getattr(error, "code", 0)
            log.warning("A reply failed: %s %s", type(error).__name__, code)
            self._answered |= code == _ANSWERED
            return code != _ANSWERED and await self._fall_back(message, code)
        return True

    async def _send(self, message: Message) -> None:
        interaction, response = self._interaction, self._interaction.response
        pressed = interaction.message
        if not (response.is_done() or self._answered):
            if message.modal and interaction.type is not discord.InteractionType.modal_submit:
                await response.send_modal(message.modal)
            elif message.redraw and pressed and pressed.flags.ephemeral == message.private:
                await send(message, _as_edit(response.edit_message))
            else:
                await send(message, response.send_message, ephemeral=message.private)
            return
        if self._thinking:
            # The deferred response is private and pings nobody, so anything public follows it.
            self._thinking = False
            if message.private:
                await send(message, _as_edit(interaction.edit_original_response))
                return
            try:
                await interaction.edit_original_response(content="Done.")
            except FAILURES:  # A first follow-up fills it too, and that mustn't be the card.
                await interaction.followup.send("Done.", ephemeral=True)
            self._tidy_up = True
        await send(message, interaction.followup.send, ephemeral=message.private)

    async def _fall_back(self, message: Message, code: int) -> bool:
        """Post a public card straight to the channel, or else tell the caller that it still counts."""
        interaction = self._interaction
        if message.private:
            return False
        if code in _TOO_LATE and interaction.channel_id:
            with suppress(*FAILURES):
                await send(message, interaction.client.get_partial_messageable(interaction.channel_id).send)
                return True
            return False
        tell = (
            interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
        )
        with suppress(*FAILURES):
            await tell(
                _UNPOSTED.format(": this server's AutoMod blocked it" if code in _AUTOMOD else ""),
                ephemeral=True,
            )
        return False


def _as_edit(edit: Callable[..., Awaitable[object]]) -> Callable[..., Awaitable[object]]:
    """An edit keeps whatever it doesn't mention."""
    return lambda files=(), view=None, **arguments: edit(attachments=list(files), view=view, **arguments)
