"""Casting a spell in a fight, as both `/cast` and the Other… button do it."""

from bot.app.core.context import Context
from bot.app.services import dice_options, permissions
from bot.app.services.fight_session import FightSession
from bot.app.services.permissions import NotAllowed
from bot.model import questions
from bot.model.questions import Choice
from bot.model.replies import Reply
from rules import feats, names
from rules.attributes import Attribute
from rules.changes import Change, Occasion, apply, read_changes, rehearse, suits_a_spell
from rules.changes.items import helps
from rules.combat import declare
from rules.combat.actions import Cast
from rules.combat.magic import Spell
from rules.effects import Effect
from rules.fighter import Fighter, Side
from rules.refusal import Ambiguous, Refusal


def spell_of(
    ctx: Context, name: str, level: int, cost: int | None, damage: str | None, attribute: int | None
) -> Spell:
    """A spell, as its options give it."""
    roll = dice_options.roll_if_given(ctx, damage)
    if roll and (aimed_at := feats.damaged_attribute(roll.label)) is not Attribute.CON:
        raise Ambiguous(
            f"A spell's damage comes off CON or MR. To drain {aimed_at}, give it as a change.",
            f"changes:{aimed_at} -{roll.notation}",
        )
    return Spell(names.tidy_name(name), level, cost, roll, attribute)


def cast_in(
    session: FightSession,
    caster: Fighter,
    wanted: Spell,
    target: str | None,
    changes: str | None,
    rounds: int,
) -> Reply:
    """Cast, as the action for a fight's round, and make the spell's changes if it works."""
    ctx, effects = session.ctx, read_changes(changes) if changes else ()
    declare.check_turn(session.fight, caster)
    subjects = _subjects(session, caster, wanted, target)
    occasion = Occasion(session.fight.rules, session.fight, rounds, spell=wanted.name)
    for subject in subjects or [caster]:
        _check_effects(session, caster, subject, effects, occasion)
    fight = declare.cast(
        session.fight,
        caster,
        wanted,
        next(iter(subjects), None),
        ctx.dice,
        by_gm=session.by_gm,
        others=subjects[1:],
        foes_hidden=not permissions.sees_foes(ctx, session.record),
    )
    session.act(fight, caster)
    if effects and spell_worked(fight[caster.id]):
        for subject in subjects or [caster]:
            changed, edit = apply(session.fight[subject.id], effects, occasion, ctx.dice)
            session.update(session.fight.with_fighter(changed), edit)
    return session.save_action()


def spell_worked(caster: Fighter) -> bool:
    return isinstance(caster.action, Cast) and caster.action.worked


def _subjects(session: FightSession, caster: Fighter, spell: Spell, target: str | None) -> list[Fighter]:
    """Damage is aimed at one enemy. Changes may go to a list, a group or a side."""
    if target is not None:
        return [session.fight.find(target)] if spell.harms else session.fight.select(target)
    enemies = session.fight.standing(caster.side.other) if spell.harms else []
    if len(enemies) > 1:
        raise questions.select("At whom?", "target", [Choice(enemy.name, enemy.name) for enemy in enemies])
    return enemies


def _check_effects(
    session: FightSession, caster: Fighter, subject: Fighter, effects: tuple[Change, ...], occasion: Occasion
) -> None:
    ctx = session.ctx
    if not all(map(suits_a_spell, effects)):
        permissions.require_owner(ctx, session.record, [subject], "make such lasting changes to")
    enemy = subject.side is not caster.side
    allowed = all(helps(change) or (enemy and isinstance(change, Effect)) for change in effects)
    if subject.player is not None and not allowed:
        permissions.require_owner(ctx, session.record, [subject], "cast such a harmful spell on")
    if not subject.who.gms_foe or permissions.sees_foes(ctx, session.record):
        return rehearse(subject, effects, occasion)
    # A change of side would show the foe's figures, and a refusal might quote them.
    vague = NotAllowed(
        f"Those changes can't be made to {subject.name}. Cast it without them, and ask the GM."
    )
    if any(isinstance(change, Side) for change in effects):
        raise vague
    try:
        return rehearse(subject, effects, occasion)
    except Refusal:
        raise vague from None
