"""The results that tell of a fight."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bot.model.events import Resolved, Undone
from bot.model.views import FightView, Seen
from rules.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class FightUpdate:
    """One step of a fight: what happened, how the fight now stands, and whom to ping."""

    view: FightView
    events: tuple[Seen, ...]
    to_ping: tuple[int, ...] = ()  # Players who are to act in a new round.
    ping_gm: bool = False
    gm_only: bool = False  # The full version, when players get one with the foes hidden.
    pictures: bool = False


@dataclass(frozen=True, slots=True)
class FightStatus:
    """How a fight stands, with its last round."""

    view: FightView
    last_round: Resolved | None
    last_round_at: datetime | None
    rules_waiting: bool  # The table's rules have changed, and apply from the next round.
    gm_only: bool = False


LogFormat = Literal["markdown", "bbcode", "json"]


@dataclass(frozen=True, slots=True)
class LogEntry:
    """One step of a fight's log."""

    number: int
    at: datetime
    by: str
    command: str
    events: tuple[Seen, ...]
    rules: Ruleset


@dataclass(frozen=True, slots=True)
class FightLog:
    """Every step of a fight."""

    view: FightView
    entries: tuple[LogEntry, ...]
    format: LogFormat

    @property
    def undone(self) -> set[int]:
        return {event.step for entry in self.entries for event in entry.events if isinstance(event, Undone)}


@dataclass(frozen=True, slots=True)
class Reminder:
    """Warns that a round's deadline is near."""

    view: FightView
    to_ping: tuple[int, ...]
