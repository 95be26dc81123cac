"""`/fight edit`."""

from typing import Annotated

from bot.app.core.context import Context
from bot.app.core.registry import Option, command
from bot.app.services import permissions, suggestions
from bot.app.services.fight_session import lock_fight
from bot.app.services.options import Changes, Lasting
from bot.model.replies import Reply
from rules import roster
from rules.changes import Occasion, apply, read_changes, rehearse


@command("fight edit")
def edit_fighters(
    ctx: Context,
    fighter: Annotated[str, Option("A fighter, a list, a group or a side", suggestions.selections)],
    changes: Changes,
    rounds: Lasting = 1,
) -> Reply:
    """Change a fighter's values, state, effects or melee."""
    session = lock_fight(ctx)
    fighters = session.fight.select(fighter)
    permissions.require_owner(ctx, session.record, fighters, "edit")
    wanted = read_changes(changes)
    occasion = Occasion(session.fight.rules, session.fight, rounds, session.by_gm)
    for each in fighters:
        rehearse(each, wanted, occasion)
    changed, edits = zip(*(apply(each, wanted, occasion, ctx.dice) for each in fighters), strict=True)
    fight = session.fight.with_fighters(changed)
    roster.check_names(fight)
    session.update(fight, *edits)
    return session.save()
