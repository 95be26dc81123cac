"""The `Other…` button: every action but attacking, by taps alone."""

from collections.abc import Sequence

from bot.app.core.context import Context
from bot.app.core.registry import button
from bot.app.services import actions, actors, casting, sheets
from bot.app.services.fight_session import lock_fight
from bot.app.services.options import LEVELS, NUMBERS
from bot.model import questions
from bot.model.questions import Ask, Choice, Field
from bot.model.replies import Reply
from rules.combat import declare, magic
from rules.fighter import Fighter
from rules.refusal import OutOfTurn, Unreadable

_ANOTHER = "another"
_SHOT_LEVELS = range(1, 11)


@button("other")
def other(
    ctx: Context,
    action: str | None = None,
    chosen: str | None = None,
    target: str | None = None,
    spell: str | None = None,
    level: int | None = None,
    cost: int | None = None,
    damage: str | None = None,
    changes: str | None = None,
    dice: str | None = None,
    attribute: int | None = None,
) -> Reply:
    """Ask for what is missing, one question at a time, then act as the command would."""
    session = lock_fight(ctx)
    try:
        fighters = actors.actors(session, None, chosen, several=action in ("pass", "flee")) if action else []
    except sheets.NoCharacter:
        if action in ("pass", "flee"):
            raise
        fighters = [actors.enter(session, ctx.on_paper())]
    if not fighters:
        declare.check_not_over(session.fight)
        words = [
            "cast",
            "shoot",
            *(["calm"] if any(f.raging for f in session.fight.fighters) else []),
            "pass",
            "flee",
        ]
        raise questions.select(
            "What do you do?", "action", [Choice(word.capitalize(), word) for word in words]
        )
    if action in ("pass", "flee"):
        return actions.stand_by(session, fighters, fleeing=action == "flee")
    _check_numbers(level, cost, attribute)
    (fighter,) = fighters
    declare.check_turn(session.fight, fighter)
    enemies = session.fight.standing(fighter.side.other)
    on_paper = fighter.character is None and attribute is None
    if action == "calm":
        target = target or _one_of([f for f in session.fight.fighters if f.raging and f.home is fighter.home])
        if on_paper:
            raise questions.form("Calming", Field("attribute", "CHR, with any level added", "14"))
        return actions.calm_in(session, fighter, target, 1, attribute)
    if action == "shoot":
        target = target or _one_of(enemies)
        if level is None:
            raise _which_level("What level is the shot?", _SHOT_LEVELS)
        if on_paper:
            dex = Field("attribute", "DEX, with any level added", "14")
            raise questions.form("Shooting", dex, Field("dice", "Dice and adds of a hit", "3D+12"))
        return actions.shoot_in(session, fighter, target, actions.aim(ctx, level, None, dice, attribute))
    if spell is None:
        raise questions.select(
            "Which spell?", "spell", [Choice(magic.TTYF, magic.TTYF), Choice("Another", _ANOTHER)]
        )
    if spell == _ANOTHER:
        target = target or _one_of([fighter, *(f for f in session.fight.standing() if f is not fighter)])
        raise _ask_for_spell(on_paper)
    target = target or _one_of(enemies)
    if level is None and fighter.character and fighter.character.level > 1 and spell == magic.TTYF:
        raise _which_level("At what level?", range(1, fighter.character.level + 1))
    if on_paper:
        intelligence = Field("attribute", "INT", "14")
        raise questions.form("Casting", intelligence, Field("level", "Level", "1", required=False))
    wanted = casting.spell_of(ctx, spell, level or 1, cost, damage, attribute)
    return casting.cast_in(session, fighter, wanted, target, changes, rounds=1)


def _check_numbers(level: int | None, *others: int | None) -> None:
    if level not in (None, *LEVELS) or any(number is not None and number not in NUMBERS for number in others):
        raise Unreadable(
            f"A level goes from 1 to {LEVELS[-1]:,}, and other numbers from 0 to {NUMBERS[-1]:,}."
        )


def _one_of(fighters: Sequence[Fighter]) -> str:
    if not fighters:
        raise OutOfTurn("There is nobody for that.")
    if len(fighters) > 1:
        raise questions.select(
            "At whom?", "target", [Choice(fighter.name, fighter.name) for fighter in fighters]
        )
    return fighters[0].name


def _which_level(title: str, levels: range) -> Ask:
    return questions.select(title, "level", [Choice(f"Level {level}", str(level)) for level in levels])


def _ask_for_spell(on_paper: bool) -> Ask:
    return questions.form(
        "Casting",
        Field("spell", "Spell", "Vorpal Blade"),
        Field("attribute", "INT", "14") if on_paper else Field("cost", "Cost", "5"),
        Field("level", "Level", "1", required=False),
        Field("damage", "Damage", "3D", required=False),
        Field("changes", "Changes", "dice x2", required=False),
    )
