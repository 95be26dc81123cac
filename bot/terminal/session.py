"""One person's time at the terminal: whom they play as, where, and which buttons and questions are open."""

import re
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field

from bot.app.background import deadline_posts
from bot.app.core.jobs import Progress
from bot.app.sixes import Sixes
from bot.cards import Card, cards_for, refusal_card
from bot.cards.card import Button
from bot.cards.fight.roster import buttons
from bot.cards.json_output import Data, data_of, fight_data
from bot.model.buttons import ButtonId
from bot.model.places import Place
from bot.model.questions import ANSWER, Asked, Form
from bot.model.replies import Reply
from bot.model.request import Request
from bot.store.transaction import StoreDown
from bot.terminal import lines
from rules import names
from rules.dice import ScriptedDice
from rules.refusal import NotFound, Refusal, Unreadable, quoted

SERVER = lines.identity("server", "terminal")
_FORMS = "/roll 4D+4, press Attack, answer All, as Ann, in cellar, dice 4 5 or # a comment"


@dataclass(frozen=True, slots=True)
class Output:
    """What one line produced."""

    ok: bool
    cards: list[Card]
    data: Data = field(default_factory=dict)
    dice_left: int = 0


class Session:
    """Plays lines of a script or a prompt against the app."""

    def __init__(self, sixes: Sixes, progress: Progress | None = None) -> None:
        self.sixes = sixes
        self.user = lines.user_called("player")
        self.channel = "table"
        self._progress = progress
        self._fair_dice = sixes.dice
        self._faces: list[int] | None = None
        self._botched: Refusal | None = None
        # By channel, oldest first: each button, with the one user who can see it if its card is private.
        self._buttons: dict[int, dict[tuple[str, int | None], ButtonId]] = defaultdict(dict)
        self._questions: dict[tuple[int, int], Asked] = {}

    @property
    def request(self) -> Request:
        parent, _, thread = self.channel.partition("/")
        channel_id = lines.identity("channel", self.channel if thread else parent)
        return Request(
            self.user, Place(SERVER, lines.identity("channel", parent), channel_id), progress=self._progress
        )

    @property
    def question(self) -> Asked | None:
        return self._questions.get((self.request.place.channel_id, self.user.id))

    async def play(self, line: str) -> Output | None:
        """Play one line. A fault in one that only sets the scene is the next command's refusal."""
        word, _, rest = " ".join(line.split(maxsplit=1)).partition(" ")
        if not word or word.startswith("#"):
            return None
        if word.lower() in ("as", "in", "dice"):
            try:
                self._set_scene(word.lower(), rest.strip())
            except Refusal as refusal:
                self._botched = refusal
            return None
        faces, botched, self._faces, self._botched = self._faces, self._botched, None, None
        script = None if faces is None else ScriptedDice(faces)
        self.sixes.dice = script or self._fair_dice
        try:
            if botched:
                raise botched
            reply = await self._run(word, rest.strip(), line.strip())
        except Refusal as refusal:
            return self._output(False, [refusal_card(refusal)], {}, script)
        finally:
            self.sixes.dice = self._fair_dice
        return self._output(True, cards_for(reply), await self._data(reply), script)

    def take_complaint(self) -> Refusal | None:
        botched, self._botched = self._botched, None
        return botched

    def _set_scene(self, word: str, rest: str) -> None:
        if word == "as":
            self.user = lines.user_called(rest)
        elif word == "in":
            self.channel = names.tidy_name(rest)
        elif re.fullmatch(r"(?:[0-9]{1,7}(?:[\s,]+|$))*", rest):
            self._faces = [int(face) for face in re.findall("[0-9]+", rest)]
        else:
            raise Unreadable(f"dice takes the faces as numbers, not {quoted(rest)}.", "dice 4 5 2 2")

    async def _run(self, word: str, rest: str, line: str) -> Reply:
        if word.startswith("/"):
            handler, text = lines.split_command(line)
            return await self.sixes.command(
                self.request, handler.name, lines.read_options(handler, text, self.user)
            )
        if word.lower() == "press":
            wanted = [(label.rstrip("…"), press) for label, press in (await self.pressable()).items()]
            return await self.sixes.press(self.request, names.find(rest.rstrip(".…"), wanted, "button here"))
        if word.lower() == "answer":
            return await self._answer(rest)
        raise Unreadable(f"{quoted(line)} isn't a line that the table knows.", _FORMS)

    async def pressable(self) -> dict[str, ButtonId]:
        """The newest button of each label. Until a card has been shown, those that the fight would have."""
        shown = self._buttons[self.request.place.channel_id]
        found = {label: press for (label, owner), press in shown.items() if owner in (None, self.user.id)}
        status = None if "End" in found else await self.sixes.glance(self.request)
        return {b.label: b.id for b in (buttons(status.view, all_of_them=True) if status else [])} | found

    async def _answer(self, text: str) -> Reply:
        if (asked := self.question) is None:
            raise NotFound("You have no box or list open here.")
        press, question = ButtonId(ANSWER, numbers=(asked.state_id,)), asked.question
        if isinstance(question, Form):
            typed = lines.split_options(text, [field.option for field in question.blanks])
            return await self.sixes.press(self.request, press, typed=typed)
        choices = [(choice.label, place) for place, choice in enumerate(question.choices)]
        if question.choices[-1].value == "":
            choices += [("yes", 0), ("no", len(choices) - 1)]
        parts = text.split(",") if question.many and not names.matches(text, choices) else [text]
        return await self.sixes.press(
            self.request, press, picked=[names.find(p, choices, "choice") for p in parts]
        )

    async def _data(self, reply: Reply) -> Data:
        data: Data = {}
        with suppress(StoreDown):
            if status := await self.sixes.glance(self.request):
                data = fight_data(status.view)
        # Where a GM is told twice, the private version is the fuller one.
        for response in sorted(reply, key=lambda response: response.private):
            data |= data_of(response.result)
        return data

    def _output(self, ok: bool, cards: list[Card], data: Data, script: ScriptedDice | None) -> Output:
        channel_id = self.request.place.channel_id
        for card in cards:
            for button in card.buttons:
                self._note(channel_id, button, card.private)
            if card.asked:
                self._questions[channel_id, self.user.id] = card.asked
        return Output(ok, cards, data, script.left if script else 0)

    def _note(self, channel_id: int, button: Button, private: bool) -> None:
        key = button.label, self.user.id if private else None
        self._buttons[channel_id].pop(key, None)
        self._buttons[channel_id][key] = button.id

    async def overdue(self) -> AsyncIterator[Output]:
        """Fire the deadlines that have passed at this terminal's tables."""
        for fight_id, server_id in await deadline_posts.due(self.sixes):
            if server_id == SERVER and (post := await deadline_posts.fire(self.sixes, fight_id)):
                cards = cards_for(post.reply)
                for button in (button for card in cards for button in card.buttons):
                    self._note(post.place.channel_id, button, private=False)
                yield Output(True, cards)
                await deadline_posts.posted(self.sixes, post)
