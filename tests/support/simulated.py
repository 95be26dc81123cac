"""The real cogs, driven through simcord."""

import re

from bot.client import make_bot
from bot.config import Config
from rules.dice import ScriptedDice


def bot_for(sixes):
    return make_bot(sixes, Config(commands_a_minute=100_000))


class Server:
    """A server with one channel. Members are made as they are asked for."""

    def __init__(self, env, sixes):
        self.env, self.sixes = env, sixes
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self._members = {}
        self._fair_dice = sixes.dice

    def member(self, name, **options):
        if name not in self._members:
            self._members[name] = self.guild.add_member(self.env.create_user(name), **options)
        return self._members[name]

    async def _answered(self, acting, dice):
        """simcord doesn't fail a command that never answers."""
        self.sixes.dice = script = self._fair_dice if dice is None else ScriptedDice(dice)
        try:
            result = await acting
        finally:
            self.sixes.dice = self._fair_dice
        assert result.acknowledged
        assert dice is None or script.left == 0, said(result)
        return result

    def slash(self, who, command, /, *, faces=None, channel=None, **options):
        return self._answered(self.member(who).slash(channel or self.channel, command, **options), faces)

    def press(self, who, label, message=None, *, faces=None):
        """Press a button on `message`, or else the newest with that label."""
        message = message or next(m for m in reversed(self.channel.history()) if label in labels(m))
        return self._answered(self.member(who).click(message, label=label), faces)

    def fill(self, who, result, *, faces=None, **typed):
        return self._answered(self.member(who).submit_modal(result, typed), faces)

    def select(self, who, message, *wanted, faces=None):
        options = _rows(message)[0].children[0].options
        values = [option.value for option in options if option.label in wanted]
        return self._answered(self.member(who).select(message, values), faces)

    async def restart(self):
        await self.env.restart_bot(bot_for(self.sixes))

    def current(self, message):
        """A public message as it now stands."""
        return next(each for each in self.channel.history() if each.id == message.id)


def messages(result):
    return [message for message in (result.response, *result.followups) if message]


def text(message):
    parts = (part for embed in message.embeds for part in (embed.title, embed.description, embed.footer.text))
    return re.sub("[\u2002\u00a0]", " ", "\n".join(filter(None, [message.content, *parts])))


def unstyled(markdown):
    """What a reader would see."""
    return re.sub(r"\\(.)|\*+|~~|`|\u200b", r"\1", markdown)


def said(result):
    return unstyled("\n\n".join(map(text, messages(result))))


def pinged(message):
    return {int(user_id) for user_id in re.findall(r"<@(\d+)>", message.content or "")}


def labels(message):
    return [getattr(item, "label", None) for row in _rows(message) for item in row.children]


def _rows(message):
    return getattr(message, "message", message).components
