"""What a fighter could choose to do, so that nothing impossible is offered."""

from rules.attributes import Attribute
from rules.combat import magic
from rules.combat.arms import melee_weapons, missile_weapons
from rules.fight import Fight
from rules.fighter import NO_MELEE, Fighter, Sheetless


def may_cast(fight: Fight, fighter: Fighter) -> bool:
    return _may_cast(fight, fighter, "any", 1, cost=0)


def ttyf_levels(fight: Fight, caster: Fighter, most: int) -> list[int]:
    """The levels, up to `most`, at which he knows and can pay for Take That You Fiend."""
    highest = min(caster.character.level, most) if caster.character else 1
    return [level for level in range(1, highest + 1) if _may_cast(fight, caster, magic.TTYF, level)]


def _may_cast(fight: Fight, caster: Fighter, name: str, level: int, cost: int | None = None) -> bool:
    # A fighter on paper gives his INT only when he casts, and any value will do until then.
    spell = magic.Spell(name, level, cost=cost, intelligence=None if caster.character else 0)
    return magic.may_cast(caster, spell, fight.rules)


def may_shoot(fight: Fight, fighter: Fighter) -> bool:
    sheet = fighter.character
    armed = sheet is None or (Attribute.DEX in sheet.scores and missile_weapons(sheet, fight.rules))
    return bool(armed and fight.standing(fighter.side.other))


def may_calm(fight: Fight, fighter: Fighter) -> bool:
    has_charisma = fighter.character is None or Attribute.CHR in fighter.character.scores
    return has_charisma and fighter.melee != NO_MELEE and bool(berserk_friends(fight, fighter))


def berserk_friends(fight: Fight, friend: Fighter) -> list[Fighter]:
    return [f for f in fight.fighters if f.raging and f.home is friend.home]


def may_change_weapon(fight: Fight, fighter: Fighter) -> bool:
    if isinstance(fighter.body, Sheetless):
        return fighter.body.dice is not None
    return bool(fighter.character and melee_weapons(fighter.character, fight.rules)[1:])
