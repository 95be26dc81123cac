"""Casting: who may, what it costs, and what Take That You Fiend aims."""

import re
from dataclasses import dataclass, replace
from random import Random

from rules import feats, limits, names, notation
from rules.attributes import Attribute
from rules.character import Character, CharacterType
from rules.combat.actions import Cast, Cost, Target
from rules.dice import Dice, FairDice
from rules.fighter import Fighter
from rules.monster import Monster
from rules.refusal import Forbidden, NotFound, Refusal
from rules.ruleset import Ruleset

TTYF = "Take That You Fiend"
TTYF_COST_A_LEVEL = 6
_LEAST_LEFT = {Attribute.STR: 1, Attribute.WIZ: 0}


class NoCost(Refusal):
    """Sixes knows the cost of one spell only."""


@dataclass(frozen=True, slots=True)
class Spell:
    """A spell as the player gives it."""

    name: str
    level: int = 1
    cost: int | None = None
    damage: notation.Expression | None = None
    intelligence: int | None = None  # In place of a sheet's INT.

    @property
    def is_ttyf(self) -> bool:
        return re.sub(r"[\W_]", "", names.fold(self.name)) in ("ttyf", "takethatyoufiend", "takethatyafiend")

    @property
    def harms(self) -> bool:
        return self.is_ttyf or self.damage is not None


def cast(
    caster: Fighter,
    spell: Spell,
    target: Target | None,
    rules: Ruleset,
    dice: Dice,
    *,
    by_gm: bool = False,
    resisted: bool = False,
) -> Fighter:
    """Pay for a spell and roll for it, and give the caster with it as his action.

    A `resisted` spell is paid for and rolled for like any other, and fails.
    """
    _check_type(caster)
    if caster.character and not by_gm:
        _check_level(caster.character, spell)
    if spell.damage:
        notation.check_number(spell.damage)
    own_damage = spell.is_ttyf and spell.damage is None
    # A monster's magic is the GM's word, unless he gives it an INT to roll on.
    rolls = rules.casting_roll and not (isinstance(caster.body, Monster) and spell.intelligence is None)
    mind = None
    if rolls or own_damage:
        mind = feats.ability(caster, Attribute.INT if spell.intelligence is None else spell.intelligence)
    multiple = spell.level if rules.ttyf == "linear" else 2 ** (spell.level - 1)
    if mind and own_damage:
        limits.TOTAL.check(mind.value * multiple)
    caster, cost = _pay(caster, spell, rules)
    action = Cast(TTYF if spell.is_ttyf else spell.name, spell.level, target, cost, None, resisted=resisted)
    if mind and rolls:
        caster, saving_roll = feats.attempt(caster, mind, spell.level, rules, dice)
        action = replace(action, saving_roll=saving_roll)
    if action.worked and spell.damage:
        roll = notation.roll_number(spell.damage, dice)
        action = replace(action, damage=max(0, roll.total), damage_roll=roll)
    elif action.worked and mind and own_damage:
        action = replace(
            action, damage=max(0, mind.value * multiple), intelligence=mind.value, multiple=multiple
        )
    return replace(caster, action=action)


def check_kremm(caster: Fighter, target: Fighter, rules: Ruleset) -> None:
    """The refusal names no figure of the target's, which may be hidden."""
    _check_type(caster)  # Or a warrior would be told that lifting kremm lets him cast.
    if resists(target, caster, rules):
        raise Forbidden(
            f"{target.name} has more WIZ than {caster.name}'s {_wiz(caster)}, "
            "and kremm resistance blocks the spell.",
            lifted_by=("kremm", "no"),
        )


def resists(target: Fighter, caster: Fighter, rules: Ruleset) -> bool:
    """Whether kremm resistance blocks this caster's spells."""
    own, theirs = _wiz(caster), _wiz(target)
    return rules.kremm and target.side is not caster.side and own is not None and (theirs or 0) > own


def _wiz(fighter: Fighter) -> int | None:
    if isinstance(fighter.body, Monster):
        return fighter.body.wiz
    return fighter.character.current(Attribute.WIZ) if fighter.character else None


def _check_type(caster: Fighter) -> None:
    if caster.character and caster.character.type is CharacterType.WARRIOR:
        raise Forbidden(f"{caster.name} is a warrior, and warriors can't cast. No setting lifts that.")


def _check_level(character: Character, spell: Spell) -> None:
    if spell.level > character.level:
        raise Forbidden(
            f"{character.name} is level {character.level} and can't cast at level {spell.level}. "
            "No setting lifts that, but the GM can cast it for you."
        )


def _pay(caster: Fighter, spell: Spell, rules: Ruleset) -> tuple[Fighter, Cost | None]:
    attribute, character = Attribute(rules.spells_from), caster.character
    listed = TTYF_COST_A_LEVEL * spell.level if spell.cost is None and spell.is_ttyf else spell.cost
    if character is None:
        return caster, None if listed is None else Cost(listed, 0, attribute, None)
    if listed is None:
        raise NoCost(
            f"Give the cost of {spell.name}, or 0 if it is free.", f"/cast spell:{spell.name} cost:5"
        )
    discount = 0
    if character.type in (CharacterType.WIZARD, CharacterType.PARAGON):
        discount = max(0, min(character.level - spell.level, listed - 1))
    cost = Cost(listed, discount, attribute, character.scores.get(attribute))
    if not cost.paid:
        return caster, cost
    if cost.left is None:
        raise NotFound(
            f"Spells are paid from {attribute} here (setting spells-from), and {character.name} has none.",
            f"/character edit changes:{attribute} 12",
        )
    if not _can_pay(character, attribute, cost.paid):
        other = Attribute.STR if attribute is Attribute.WIZ else Attribute.WIZ
        raise Forbidden(
            f"That costs {cost.paid} {attribute}. {character.name} has {cost.left.current}, "
            f"and a spell can't take it below {_LEAST_LEFT[attribute]}.",
            lifted_by=("spells-from", other.value) if _can_pay(character, other, cost.paid) else None,
        )
    character = character.drained(attribute, cost.paid)
    return replace(caster, body=character), replace(cost, left=character.scores[attribute])


def _can_pay(character: Character, attribute: Attribute, cost: int) -> bool:
    return (character.current(attribute) or 0) - cost >= _LEAST_LEFT[attribute]


def may_cast(caster: Fighter, spell: Spell, rules: Ruleset) -> bool:
    """Whether `cast` would allow it."""
    try:
        cast(caster, spell, None, rules, FairDice(Random(0).randbytes))
    except Refusal:
        return False
    return True
