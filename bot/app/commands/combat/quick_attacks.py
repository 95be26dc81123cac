"""The Go berserk button of an attack made with no fight open."""

from dataclasses import replace

from bot.app.core.context import Context
from bot.app.core.registry import button
from bot.app.services import permissions
from bot.app.services.quick_attacks import result_of
from bot.model.replies import Reply, to_all
from bot.model.results.combat import RageOffer
from rules.combat import rage
from rules.refusal import OutOfTurn


@button("quick-rage")
def take_quick_offer(ctx: Context, state_id: int) -> Reply:
    ctx.store.lock()
    state = ctx.store.button_states.get(RageOffer, state_id, ctx.place)
    if state is None:
        raise OutOfTurn("That choice has been made already.")
    permissions.require_own_button(ctx, state.user_id, "roll")
    ctx.store.button_states.delete(state_id)
    fight = state.value.fight
    fight = fight.with_fighter(rage.go_berserk(fight.fighters[0], fight.rules, ctx.dice))
    return to_all(replace(result_of(ctx, fight, state.value.label), afterthought=True))
