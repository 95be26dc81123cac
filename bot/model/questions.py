"""Questions that a handler asks when it lacks an option.

The handler raises `Ask`, which rolls its changes back. The answer runs it again with that option filled.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.model.buttons import RoundRef
from bot.model.request import Call
from rules.refusal import Refusal

ANSWER, ASK_AGAIN = "answer", "ask"  # The codes on a question's own buttons.
MOST_CHOICES = 25


@dataclass(frozen=True, slots=True)
class Field:
    """One text input of a form. What is typed fills the handler's parameter `option`."""

    option: str
    label: str
    hint: str = ""
    required: bool = True
    long: bool = False
    typed: str = ""  # What was in it when it was last refused.


@dataclass(frozen=True, slots=True)
class Form:
    """Text inputs, which Discord shows as a modal."""

    title: str
    blanks: tuple[Field, ...]
    kind: Literal["box"] = "box"

    def holding(self, typed: Mapping[str, str]) -> "Form":
        return replace(self, blanks=tuple(replace(b, typed=typed.get(b.option, "")) for b in self.blanks))


@dataclass(frozen=True, slots=True)
class Choice:
    """One entry of a `Select`. An empty value cancels."""

    label: str
    value: str


CANCEL = Choice("Cancel", "")


@dataclass(frozen=True, slots=True)
class Select:
    """A list to choose from. The values chosen, joined by commas, fill the handler's parameter `option`."""

    title: str
    option: str
    choices: tuple[Choice, ...]
    many: bool = False
    text: str = ""
    kind: Literal["pick"] = "pick"


@dataclass(frozen=True, slots=True)
class OpenQuestion:
    """A question as it is stored, with the call that its answer completes."""

    question: Form | Select
    call: Call


@dataclass(frozen=True, slots=True)
class Asked:
    """A question to show, with the id under which it is stored."""

    state_id: int
    question: Form | Select


class Ask(Exception):
    """Raised by a handler to ask a question."""

    def __init__(self, question: Form | Select) -> None:
        super().__init__(question.title)
        self.question = question
        self.guard: RoundRef | None = None


class RefusedAnswer(Refusal):
    """A form's text was refused. The form is kept with that text in it, to be put right."""

    def __init__(self, refusal: Refusal, state_id: int) -> None:
        super().__init__(refusal.message, refusal.example)
        self.refusal = refusal
        self.state_id = state_id


def form(title: str, *fields: Field) -> Ask:
    return Ask(Form(title, fields))


def select(title: str, option: str, choices: Sequence[Choice], *, with_all: bool = False) -> Ask:
    """With `with_all`, several values may come back, joined by commas."""
    shown = list(choices[: MOST_CHOICES - with_all])
    text = (
        f"These are the first {len(shown)}. Name any other in the command."
        if len(shown) < len(choices)
        else ""
    )
    if with_all:
        shown.insert(0, Choice("All", ",".join(choice.value for choice in choices)))
    return Ask(Select(title, option, tuple(shown), with_all, text))


def confirm(title: str, text: str, yes: str) -> Ask:
    return Ask(Select(title, "confirmed", (Choice(yes, "yes"), CANCEL), text=text))


def picked_ids(chosen: str) -> list[int]:
    return list(dict.fromkeys(map(int, chosen.split(","))))
