"""Resolving rounds, and sharing a round's hits out again."""

from dataclasses import replace
from typing import Annotated

from bot.app.core.context import Context
from bot.app.core.registry import Option, button, command
from bot.app.services import lookup, permissions
from bot.app.services.fight_session import lock_fight
from bot.app.services.options import ROUNDS
from bot.model.events import Resolved
from bot.model.replies import Reply
from rules import limits
from rules.combat import sharing
from rules.dice import CountedDice
from rules.refusal import OutOfTurn

_STRIKES = 1_000  # Playing on stops after about this many, so that one command stays one readable step.


@command("fight resolve")
def resolve(
    ctx: Context,
    rounds: Annotated[int, Option("GM: play up to this many rounds, until someone falls", within=ROUNDS)] = 1,
) -> Reply:
    """Roll for everyone yet to act, and post the round."""
    session = lock_fight(ctx)
    if session.fight.joined:
        if rounds > 1:
            permissions.require_gm(ctx, session.record, "play on for several rounds")
        permissions.require_resolver(
            ctx, session.record, session.fight, lookup.yet_to_join(ctx, session.record, session.fight)
        )
    dice, standing = CountedDice(ctx.dice), len(session.fight.standing())
    for played in range(1, rounds + 1):
        session.resolve(dice)
        fell = len(session.fight.standing()) < standing or not session.fight.joined
        if (
            fell
            or session.fight.stalemate
            or dice.drawn >= limits.DICE_DRAWN.most
            or played * standing >= _STRIKES
        ):
            break
    return session.save()


@button("resolve")
def resolve_by_tap(ctx: Context) -> Reply:
    return resolve.run(ctx)


@command("fight share")
def share(
    ctx: Context, shares: Annotated[str, Option("Who takes how many hits, such as: Ussel 14, Ippy 12")]
) -> Reply:
    """Share your side's hits from the last round out differently."""
    session = lock_fight(ctx)
    last = session.last_round()
    if last is None or last.rolled is None:
        raise OutOfTurn("No round has been fought yet.", "/fight resolve")
    named = sharing.read_shares(shares, last.rolled.fight)
    permissions.require_owner(
        ctx, session.record, [last.rolled.fight[i] for i in named], "choose the share of"
    )
    if replace(last.fight, rules=session.fight.rules) != session.fight:
        raise OutOfTurn("The fight has moved on since that round. The GM can undo back to it, or edit CON.")
    resolved = [event for event in last.events if isinstance(event, Resolved)][-1]
    chosen, dealt = (
        sharing.fill_shares(last.rolled, resolved.report, named),
        sharing.dealt_shares(resolved.report),
    )
    moved = [last.rolled.fight[i] for i in chosen if chosen[i] != dealt[i]]
    permissions.require_owner(ctx, session.record, moved, "change the share of")
    fight, report = sharing.share_out(last.rolled, resolved.report, chosen)
    session.rolled = last.rolled
    session.update(fight.under(ctx.rules), Resolved(report, shared_again=True))
    return session.save()
