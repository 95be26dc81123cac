"""What `/roll`, `/sr` and party rolls share: who gets to see a roll."""

from dataclasses import replace

from bot.app.core.context import Context
from bot.app.services import permissions
from bot.app.services.fight_session import check_shareable
from bot.model.events import Event, Tested
from bot.model.replies import Reply, Response, to_all, to_caller
from bot.model.results.dice import (
    PartyRoll,
    PartyRollResult,
    RollResult,
    SavingRollRequest,
    SavingRollResult,
    SealedRoll,
    SealedRollNotice,
)
from rules.changes.differences import edit_between
from rules.fighter import Fighter
from rules.refusal import OutOfTurn


def out_of_sight(before: Fighter, after: Fighter) -> list[Event]:
    """The events that a fight stores for a roll that its table didn't see. AP would give the dice away."""
    edit = edit_between(before, after)
    wounds = tuple(difference for difference in edit.differences if difference.what != "AP")
    return [Tested(after.who, None), *([replace(edit, differences=wounds)] if wounds else [])]


def shown(ctx: Context, result: RollResult | SavingRollResult, label: str, show: str) -> Reply:
    """Address a roll as its `show` option says."""
    if show == "gm":
        fight = ctx.store.fights.open_in(ctx.place)
        notice = SealedRollNotice(
            ctx.user.name, label, ctx.save_button_state(SealedRoll(result, (fight.gm.id,) if fight else ()))
        )
        if permissions.is_gm_hiding_foes(ctx):
            return to_caller(result) + to_all(notice)
        return to_all(notice)
    return [Response(result, private=show == "me", spoiler=show == "spoiler")]


def ask_the_party(ctx: Context, request: SavingRollRequest, show: str) -> Reply:
    """Post a card on which everyone makes the same saving roll."""
    record = ctx.store.fights.open_in(ctx.place)
    permissions.require_host(ctx, "call for the party's saving rolls", record)
    check_shareable(ctx)
    if show != "everyone":
        raise OutOfTurn("The party's rolls are gathered on one public card, so leave out show.")
    call = PartyRoll(request, ctx.rules)
    return to_all(PartyRollResult(ctx.save_button_state(call), call))
