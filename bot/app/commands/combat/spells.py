"""`/cast`, in a fight or out of one."""

from typing import Annotated

from bot.app.core.context import Context
from bot.app.core.registry import Option, command
from bot.app.services import actors, lookup, permissions, sheets, suggestions
from bot.app.services.actions import actor_alone, save_action_alone
from bot.app.services.casting import cast_in, spell_of, spell_worked
from bot.app.services.fight_session import lock_fight_if_open
from bot.app.services.options import LEVELS, NUMBERS, Actor, Lasting
from bot.app.services.sheets import LockedCharacter
from bot.model.replies import Reply
from rules import names
from rules.changes import Change, Occasion, apply, heals, read_changes, rehearse
from rules.combat import magic
from rules.combat.actions import Target
from rules.combat.magic import Spell
from rules.refusal import OutOfTurn


@command("cast")
def cast(
    ctx: Context,
    spell: Annotated[str, Option("Take That You Fiend (TTYF), or any spell's name", lambda *_: [magic.TTYF])],
    target: Annotated[str | None, Option("Whom it is cast on", suggestions.targets)] = None,
    level: Annotated[int, Option("The level that it is cast at (1 unless stated)", within=LEVELS)] = 1,
    cost: Annotated[
        int | None, Option("Its cost, before any discount for your level", within=NUMBERS)
    ] = None,
    damage: Annotated[str | None, Option("Damage that it aims at the target: a number or dice")] = None,
    changes: Annotated[str | None, Option("What it does to the target, such as dice x2 or CON +5")] = None,
    attribute: Annotated[int | None, Option("INT, for a sheet on paper", within=NUMBERS)] = None,
    character: Actor = None,
    rounds: Lasting = 1,
    chosen: str | None = None,
) -> Reply:
    """Cast a spell: pay for it, roll for it, and aim its damage or changes."""
    wanted = spell_of(ctx, spell, level, cost, damage, attribute)
    session = lock_fight_if_open(ctx)
    if session is None:
        effects = read_changes(changes) if changes else ()
        return _cast_alone(actor_alone(ctx, character, attribute is not None), wanted, target, effects)
    (caster,) = actors.actors(session, character, chosen, on_paper=attribute is not None)
    return cast_in(session, caster, wanted, target, changes, rounds)


def _cast_alone(
    actor: LockedCharacter, spell: Spell, target: str | None, effects: tuple[Change, ...]
) -> Reply:
    ctx = actor.ctx
    subject = _subject_alone(actor, target, effects) if effects else actor
    occasion = Occasion(ctx.rules, spell=spell.name)
    rehearse(subject.fighter, effects, occasion)
    aimed_at = Target(None, subject.fighter.name if effects else names.tidy_name(target)) if target else None
    by_gm = permissions.is_gm(ctx, None)
    caster = magic.cast(actor.fighter, spell, aimed_at, ctx.rules, ctx.dice, by_gm=by_gm)
    if not (effects and spell_worked(caster)):
        return save_action_alone(actor, caster)
    changed, edit = apply(caster if subject is actor else subject.fighter, effects, occasion, ctx.dice)
    if subject is actor:
        return save_action_alone(actor, changed, edit)
    subject.save(changed, edit)
    return save_action_alone(actor, caster, edit)


def _subject_alone(
    actor: LockedCharacter, target: str | None, effects: tuple[Change, ...]
) -> LockedCharacter:
    ctx = actor.ctx
    if target is None:
        return actor
    owned = ctx.store.characters.owned(ctx.user.id)
    others = [each for each in ctx.store.characters.active_at(ctx.place) if each not in owned]
    known = [(each.name, each) for each in owned] + lookup.numbered(others)
    listing = names.find(target, known, "character at this table")
    if listing.fight_id is not None and not (actor.listing and actor.listing.id == listing.id):
        raise OutOfTurn(f"{listing.name} is in a fight elsewhere, and can be reached only from there.")
    if not all(map(heals, effects)):
        permissions.require_sheet_editor(ctx, listing)
    return actor if actor.listing and actor.listing.id == listing.id else sheets.lock_character(ctx, listing)
