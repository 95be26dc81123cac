"""A fighter's saving roll on an attribute, a talent or a plain number."""

from dataclasses import dataclass, replace

from rules import names, notation
from rules.attributes import Attribute
from rules.character import Character
from rules.combat.damage import wound_between
from rules.combat.report import Wound
from rules.dice import Dice
from rules.fighter import Fighter, Status
from rules.refusal import Forbidden, NotFound, Refusal
from rules.roll import Roll
from rules.ruleset import Ruleset
from rules.saving_roll import SavingRoll, make_saving_roll


class NoAttribute(Refusal):
    """A fighter with no sheet must give this attribute as a number."""

    def __init__(self, fighter: Fighter, attribute: str) -> None:
        super().__init__(
            f"{fighter.name} has no character sheet, so give {attribute} as a number.", "attribute:14"
        )
        self.attribute = attribute


@dataclass(frozen=True, slots=True)
class Ability:
    """What a saving roll is made on. A plain number has no name, and no level is added to it."""

    value: int
    name: str = ""
    character_level: int = 0


def ability(fighter: Fighter, wanted: str | int) -> Ability:
    if isinstance(wanted, int):
        return Ability(wanted)
    character = fighter.character
    if character is None:
        raise NoAttribute(fighter, wanted)
    if isinstance(wanted, Attribute):
        return Ability(_current(character, wanted), wanted.value, character.level)
    named = [(a.value, (a.value, a, 0)) for a in character.scores]
    named += [(t.name, (t.name, t.attribute, t.bonus)) for t in character.talents]
    name, attribute, bonus = names.find(wanted, named, f"attribute or talent of {character.name}'s")
    return Ability(_current(character, attribute) + bonus, name, character.level)


def _current(character: Character, attribute: Attribute) -> int:
    value = character.current(attribute)
    if value is None:
        raise NotFound(
            f"{character.name}'s sheet has no {attribute}.", f"/character edit changes:{attribute} 12"
        )
    return value


def attempt(
    fighter: Fighter, on: Ability, level: int | None, rules: Ruleset, dice: Dice, bonus: int = 0
) -> tuple[Fighter, SavingRoll]:
    """Make the roll and bank its AP."""
    roll = make_saving_roll(on.value, level, rules, dice, bonus=bonus, character_level=on.character_level)
    return fighter.earning(roll.ap), roll


@dataclass(frozen=True, slots=True)
class Peril:
    """The damage that a failed saving roll does: these dice, or with none, the amount that it missed by."""

    dice: notation.Expression | None = None


@dataclass(frozen=True, slots=True)
class Feat:
    """A saving roll that has been made: who rolled, on what, and the AP and damage that came of it."""

    roll: SavingRoll
    by: str = ""  # Nobody, for a roll on a plain number.
    on: str = ""
    label: str = ""
    bonus_roll: Roll | None = None
    ap_now: int | None = None  # On the sheet that banked the roll's AP.
    damage: int | None = None
    damage_roll: Roll | None = None
    wound: Wound | None = None


@dataclass(frozen=True, slots=True)
class Challenge:
    """A saving roll that is to be made: on what, at what level, with any bonus and any damage for failing."""

    on: str | int
    level: int | None = None
    bonus: int = 0
    bonus_dice: notation.Expression | None = None
    peril: Peril | None = None
    label: str = ""


def check_challenge(challenge: Challenge) -> None:
    if challenge.peril and challenge.level is None:
        raise Refusal("Damage needs a level to fail against.", "/sr attribute:DEX level:1 damage:2D")
    for amount in (challenge.bonus_dice, challenge.peril and challenge.peril.dice):
        if amount:
            notation.check_number(amount)


def face(fighter: Fighter, challenge: Challenge, rules: Ruleset, dice: Dice) -> tuple[Fighter, Feat]:
    """Roll the SR, then any bonus dice, then any damage. Damage comes straight off CON."""
    check_challenge(challenge)
    if fighter.status is Status.DEAD:
        raise Forbidden(f"{fighter.name} is dead, and past saving.")
    on = ability(fighter, challenge.on)
    fighter, roll = attempt(fighter, on, challenge.level, rules, dice, challenge.bonus)
    sheet = fighter.character
    feat = Feat(roll, fighter.name, on.name, challenge.label, ap_now=sheet.ap if sheet else None)
    if challenge.bonus_dice:
        bonus = notation.roll_number(challenge.bonus_dice, dice)
        roll = replace(roll, bonus=roll.bonus + bonus.total)
        feat = replace(feat, roll=roll, bonus_roll=bonus if bonus.pools else None)
    if challenge.peril is None or roll.success:
        return fighter, feat
    damage_roll = notation.roll_number(challenge.peril.dice, dice) if challenge.peril.dice else None
    damage = max(0, damage_roll.total) if damage_roll else roll.missed_by
    hurt = fighter.hurt(damage, rules)
    wound = replace(wound_between(fighter, hurt), aimed=damage) if fighter.hp else None
    return hurt, replace(feat, damage=damage, damage_roll=damage_roll, wound=wound)
