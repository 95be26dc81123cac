"""One fighter in a fight: a character, a monster or a player with a paper sheet."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.attributes import Attribute, Score
from rules.character import Character, CharacterType
from rules.combat.actions import Action, Attack, Temper
from rules.effects import Effect
from rules.monster import Monster
from rules.ruleset import Ruleset
from rules.values import replace

MAIN_MELEE = "main"
NO_MELEE = "none"


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"

    @property
    def other(self) -> "Side":
        return Side.FOES if self is Side.PARTY else Side.PARTY


class Status(StrEnum):
    STANDING = "standing"
    BERSERK = "berserk"
    EXHAUSTED = "exhausted"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"
    FLED = "fled"
    SURRENDERED = "surrendered"

    @property
    def stands(self) -> bool:
        return self in _ON_THEIR_FEET


_ON_THEIR_FEET = (Status.STANDING, Status.BERSERK)


@dataclass(frozen=True, slots=True)
class Sheetless:
    """What is known of a fighter whose sheet is on paper."""

    name: str
    dice: str | None = None
    rage_dice: str | None = None  # Kept apart, since a berserk roll leaves out personal adds.
    stat: int | None = None
    con: Score | None = None
    armor: int = 0
    kind: Literal["sheetless"] = "sheetless"


Body = Character | Monster | Sheetless


@dataclass(frozen=True, slots=True)
class Habit:
    """The weapon or dice that a fighter last attacked with, to be used again when none is named."""

    weapon: str | None = None
    dice: str | None = None


@dataclass(frozen=True, slots=True)
class Who:
    """A fighter, as a report names him. `gms_foe` marks those whose figures a table may hide."""

    id: int
    name: str
    side: Side
    gms_foe: bool


@dataclass(frozen=True, slots=True)
class Fighter:
    """One combatant. `body` holds the figures: a character sheet, a monster, or what a paper player gave.

    `home` is the side that it entered on, and `action` what it has done this round.
    """

    id: int  # Rises with the order of joining.
    name: str
    body: Body
    home: Side = Side.PARTY
    player: int | None = None  # None when the GM runs it.
    entered_by_gm: bool = False
    sheet_id: int | None = None
    pack_id: int | None = None  # Shared by monsters entered together.
    pack_name: str | None = None
    status: Status = Status.STANDING
    turned: bool = False  # A berserker fighting his own side.
    melee: str = MAIN_MELEE
    effects: tuple[Effect, ...] = ()
    burning: tuple[Literal["armor", "shield"], ...] = ()
    habit: Habit | None = None
    action: Action | None = None
    counts_for_ap: bool = False  # The GM says that it is worth AP once it is out of the fight, even alive.
    borrowed: bool = False  # Its player has yet to take part, and gave its GM no say over the sheet.

    @property
    def side(self) -> Side:
        return self.home.other if self.turned else self.home

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.side, self.home is Side.FOES and self.entered_by_gm)

    @property
    def stands(self) -> bool:
        return self.status in _ON_THEIR_FEET

    @property
    def raging(self) -> bool:
        return self.status is Status.BERSERK

    @property
    def to_act(self) -> bool:
        return self.stands and self.action is None

    @property
    def has_offer(self) -> bool:
        return self.stands and isinstance(self.action, Attack) and self.action.temper is Temper.OFFERED

    @property
    def character(self) -> Character | None:
        return self.body if isinstance(self.body, Character) else None

    @property
    def untracked(self) -> bool:
        """Whether its CON is only on paper, so that its player must say when it falls."""
        return self.hp is None

    @property
    def is_wizard(self) -> bool:
        return isinstance(self.body, Character) and self.body.type is CharacterType.WIZARD

    @property
    def hp(self) -> Score | None:
        """What damage comes off: CON or MR. None while it is tracked on paper."""
        return self.body.rating if isinstance(self.body, Monster) else self.body.con

    @property
    def hp_name(self) -> Literal["CON", "MR"]:
        return "MR" if isinstance(self.body, Monster) else "CON"

    def protection(self, rules: Ruleset) -> int:
        return self.body.protection(rules) if isinstance(self.body, Character) else self.body.armor

    def dead_at(self, rules: Ruleset) -> int:
        return 0 if isinstance(self.body, Monster) else rules.dead_at

    def with_status(self, status: Status) -> "Fighter":
        return self._left(self.body, status)

    def _left(self, body: Body, status: Status) -> "Fighter":
        if isinstance(body, Character) and body.dead != (status is Status.DEAD):
            body = replace(body, dead=status is Status.DEAD)
        return replace(self, body=body, status=status)

    def with_hp(self, hp: Score, rules: Ruleset) -> "Fighter":
        """Set CON or MR. The fighter falls at 0, and gets up again if only that kept him down."""
        body = self.body
        match body:
            case Character():
                body = body.with_score(Attribute.CON, hp)
            case Monster():
                body = replace(body, rating=hp)
            case Sheetless():
                body = replace(body, con=hp)
        status = self.status
        healed = self.hp is not None and hp.current > self.hp.current
        if hp.current <= self.dead_at(rules) or (status is Status.DEAD and not healed):
            status = Status.DEAD
        elif hp.current <= 0:
            status = Status.UNCONSCIOUS
        elif self.hp is not None and self.hp.current <= 0:
            status = Status.STANDING
        return self._left(body, status)

    def hurt(self, damage: int, rules: Ruleset) -> "Fighter":
        return self.with_hp(self.hp.moved(-damage), rules) if self.hp and damage else self

    def earning(self, ap: int) -> "Fighter":
        body = self.character
        return replace(self, body=replace(body, ap=body.ap + ap)) if body and ap else self

    def without_ap(self) -> "Fighter":
        """For comparing two fighters in all but their AP."""
        return self.earning(-self.character.ap) if self.character else self

    @property
    def sheet_to_keep(self) -> Character | None:
        """What its stored sheet becomes. One that is `borrowed` may be wounded there, but not dead."""
        sheet = self.character
        if not (sheet and sheet.dead and self.borrowed):
            return sheet
        return replace(sheet.with_score(Attribute.CON, Score(1, sheet.con.full)), dead=False)


def alone(body: Body, rules: Ruleset) -> Fighter:
    """A fighter outside any fight, so that the same rules serve a quick roll."""
    fighter = Fighter(0, body.name, body)
    if isinstance(body, Character) and (body.dead or body.con.current <= 0):
        dead = body.dead or body.con.current <= rules.dead_at
        return replace(fighter, status=Status.DEAD if dead else Status.UNCONSCIOUS)
    return fighter


def wound_word(hp: Score | None) -> str:
    """How hurt a fighter looks, for those who may not see the figures."""
    if hp is None or hp.current >= hp.full:
        return "unhurt"
    if hp.current * 3 > hp.full * 2:
        return "scratched"
    return "wounded" if hp.current * 3 > hp.full else "badly wounded"
