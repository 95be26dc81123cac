"""The buttons of a party roll: one saving roll asked of everyone, gathered on one card."""

from dataclasses import dataclass, replace

from bot.app.core.context import Context
from bot.app.core.registry import button
from bot.app.services import lookup, permissions, sheets
from bot.app.services.fight_session import FightSession, lock_fight
from bot.app.services.rolls import out_of_sight
from bot.app.services.sheets import LockedCharacter
from bot.model import questions
from bot.model.events import Tested
from bot.model.questions import Field
from bot.model.replies import Reply, Response
from bot.model.results.dice import Answer, PartyRoll, PartyRollResult
from bot.store.characters import Listing
from rules import feats, limits
from rules.feats import Challenge
from rules.fighter import Fighter, Side, alone
from rules.refusal import NotFound, OutOfTurn, Refusal


@dataclass(frozen=True, slots=True)
class _Called:
    key: str
    fighter: Fighter
    listing: Listing | None = None  # For a character who isn't in this channel's fight.
    in_fight: bool = False


@button("answer-call", redraws=True)
def answer_call(ctx: Context, state_id: int, for_all: int = 0, number: int | None = None) -> Reply:
    """Roll for each of the caller's fighters. With `for_all`, the GM rolls for every sheet still waiting."""
    ctx.store.lock()
    state = ctx.store.button_states.get(PartyRoll, state_id, ctx.place)
    if state is None:
        raise NotFound("That call for saving rolls is no longer kept.")
    record = ctx.store.fights.open_in(ctx.place)
    if for_all:
        permissions.require_gm(ctx, record, "roll for the others")
    session = lock_fight(ctx) if record else None
    answers = [a for a in state.value.answers if not (a.step and ctx.store.fights.was_undone(*a.step))]
    called = _everyone(ctx, session) if for_all else _callers_own(ctx, session)
    waiting = [each for each in called if each.key not in {answer.key for answer in answers}]
    if not waiting:
        raise OutOfTurn("Nobody is left to roll for." if for_all else "You have made that roll already.")
    rolling, challenge = _who_can(waiting, state.value.demand.challenge, number, may_ask=not for_all)
    newest = [_answer(ctx, session, each, challenge) for each in rolling]
    call = replace(state.value, answers=(*answers, *newest))
    ctx.store.button_states.replace(state_id, call)
    card = Response(PartyRollResult(state_id, call, tuple(answer.feat for answer in newest)), redraw=True)
    fight_update = session.save() if session and session.events else []
    fell = any(answer.feat.wound and not answer.feat.wound.status.stands for answer in newest)
    return [card, *fight_update] if fell else [card]


def _in_fight(fighter: Fighter) -> _Called:
    key = f"sheet {fighter.sheet_id}" if fighter.sheet_id else f"paper {fighter.player} {fighter.name}"
    return _Called(key, fighter, in_fight=True)


def _on_sheets(ctx: Context, session: FightSession | None, listings: list[Listing]) -> list[_Called]:
    """Those of them who are alive, and neither in this fight nor hidden in another."""
    here = {fighter.sheet_id for fighter in session.fight.fighters} if session else set()
    read = (sheets.read(ctx, each) for each in listings if each.id not in here)
    living = (
        (listing, sheet) for listing, sheet in read if not (sheet.dead or lookup.is_hidden_foe(ctx, listing))
    )
    return [_Called(f"sheet {listing.id}", alone(sheet, ctx.rules), listing) for listing, sheet in living]


def _everyone(ctx: Context, session: FightSession | None) -> list[_Called]:
    party = [f for f in session.fight.standing() if f.home is Side.PARTY] if session else []
    playing = {ctx.user.id, *(fighter.player for fighter in party)}
    absent = [
        each
        for each in ctx.store.characters.active_at(ctx.place)
        if each.owner_id not in playing and each.fight_id is None
    ]
    return [*map(_in_fight, party), *_on_sheets(ctx, session, absent)]


def _callers_own(ctx: Context, session: FightSession | None) -> list[_Called]:
    standing = session.fight.standing() if session else []
    if fighters := [f for f in standing if f.player == ctx.user.id and not f.who.gms_foe]:
        return list(map(_in_fight, fighters))
    if default := ctx.store.characters.default(ctx.user.id, ctx.place):
        if called := _on_sheets(ctx, session, [default]):
            return called
        raise OutOfTurn(f"{default.name} is in no state to roll.", "/character use")
    paper = ctx.on_paper()
    return [_Called(f"paper {ctx.user.id} {paper.name}", alone(paper, ctx.rules))]


def _who_can(
    waiting: list[_Called], challenge: Challenge, number: int | None, *, may_ask: bool
) -> tuple[list[_Called], Challenge]:
    """Sheets that have the attribute roll together. Any other is asked for a number, one at a time."""
    if able := [each for each in waiting if _has(each.fighter, challenge)]:
        return able, challenge
    if not may_ask:
        raise OutOfTurn(
            f"Those who are left have no {challenge.on} here, and must tap Roll to give a number."
        )
    if number is None:
        field = Field("number", f"{challenge.on}, with any level added", "14")
        raise questions.form(f"{waiting[0].fighter.name} rolls", field)
    return waiting[:1], replace(challenge, on=limits.ATTRIBUTE.check(number))


def _has(fighter: Fighter, challenge: Challenge) -> bool:
    try:
        feats.ability(fighter, challenge.on)
    except Refusal:
        return False
    return True


def _answer(ctx: Context, session: FightSession | None, called: _Called, challenge: Challenge) -> Answer:
    if session and called.in_fight:
        fighter, feat = feats.face(session.fight[called.fighter.id], challenge, session.fight.rules, ctx.dice)
        session.update(session.fight.with_fighter(fighter), Tested(fighter.who, feat))
        return Answer(called.key, feat, (session.record.id, session.record.head + 1))
    roller = (
        sheets.lock_character(ctx, called.listing) if called.listing else LockedCharacter(ctx, called.fighter)
    )
    fighter, feat = feats.face(roller.fighter, challenge, roller.rules, ctx.dice)
    roller.save(fighter, *out_of_sight(roller.fighter, fighter))
    return Answer(called.key, feat)
