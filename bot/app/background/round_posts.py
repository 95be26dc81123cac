"""What a fight's channel has still to be shown, and noting that it has been.

A fight's row holds `shown`, the newest step that the channel has seen. Saving a step doesn't advance it, so
whatever fails after the commit, the step is found and shown later.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.app.core.context import Context
from bot.app.services import audience, fight_reports
from bot.app.sixes import Sixes
from bot.model.events import TimeLimited
from bot.model.places import SIXES, Place
from bot.model.request import Call, Request
from bot.model.results.fight import RoundMessage
from bot.store.database import Store
from bot.store.fights import FightRecord, Step


@dataclass(frozen=True, slots=True)
class Shown:
    """The step that a channel has seen, and the message that shows it."""

    step: int
    message_id: int | None


@dataclass(frozen=True, slots=True)
class Unshown:
    """How to bring a channel up to date with its fight."""

    place: Place
    step: int
    message_id: int | None  # The round's message so far.
    current: RoundMessage
    changed: bool  # False if the message would look the same.
    new_round: bool  # `current` is to be a new message, and the old one to become `old`.
    old: RoundMessage | None
    fought_in: int  # The step of the newest round that is unshown, or 0.
    missed: Mapping[int, RoundMessage]  # Earlier rounds that were never posted, by step.


async def waiting(sixes: Sixes) -> list[FightRecord]:
    """The fights that have something to show."""
    return await sixes.database.use(lambda store: store.fights.unshown())


async def unshown(sixes: Sixes, fight_id: int, known: Shown | None = None) -> Unshown | None:
    """Read what is to be shown, if anything. `known` is what has been shown but not yet noted."""

    def read(store: Store) -> Unshown | None:
        record = store.fights.get(fight_id)
        if record and known and known.step > record.shown:
            record = replace(record, shown=known.step, message_id=known.message_id)
        if record is None or record.shown >= record.head:
            return None
        return _unshown(sixes.context(Request(SIXES, record.place), Call("fight status"), store), record)

    return await sixes.database.use(read)


def _unshown(ctx: Context, record: FightRecord) -> Unshown:
    fights, hide_foes = ctx.store.fights, audience.hidden_from_players(ctx, record)
    fights.fetch_to_show(record)
    head, seen = fights.head(record), fights.step(record, record.shown) if record.shown else None
    fought: list[Step] = []
    if (head.last_round or 0) > record.shown:
        only_head = head.number == record.shown + 1
        steps = (
            [head]
            if only_head
            else (fights.step(record, n) for n in fights.round_steps(record, record.shown))
        )
        fought = [step for step in steps if step.snapshot.rounds_fought]
    went_back = seen is not None and head.snapshot.fight.round < seen.snapshot.fight.round
    old = (
        fight_reports.closed_message(ctx, record, seen, hide_foes=hide_foes)
        if seen and (fought or went_back)
        else None
    )
    return Unshown(
        record.place,
        head.number,
        record.message_id,
        fight_reports.round_message(ctx, record, head, hide_foes=hide_foes),
        changed=seen is None or not record.open or _looks(seen) != _looks(head),
        new_round=seen is None or old is not None,
        old=old and replace(old, back_to=head.snapshot.fight.round if went_back else None),
        fought_in=fought[-1].number if fought else 0,
        missed={
            step.number: fight_reports.closed_message(ctx, record, step, hide_foes=hide_foes)
            for step in fought[:-1]
        },
    )


def _looks(step: Step) -> object:
    """All of a step that the round's message can show, which is everything but AP."""
    fight = step.snapshot.fight
    fighters = [fighter.without_ap() for fighter in fight.fighters]
    restarted = any(isinstance(event, TimeLimited) for event in step.snapshot.events) and step.number
    return fight.with_fighters(fighters), step.snapshot.pace, step.last_round, restarted


async def note_shown(sixes: Sixes, shown: Mapping[int, Shown]) -> None:
    """Store what has been shown of these fights, by id."""
    rows = [(fight_id, each.step, each.message_id) for fight_id, each in sorted(shown.items())]
    await sixes.database.use(lambda store: store.fights.note_shown(rows))


async def note_refused(sixes: Sixes, fight_id: int, reason: str) -> None:
    """Discord won't let Sixes post here unasked. With a round unseen, a deadline waits for the next move."""

    def write(store: Store) -> None:
        record = store.fights.get(fight_id, lock=True)
        if record and store.fights.round_steps(record, record.shown):
            why = f"{reason}. The deadline waits for the next move" if record.due_at else reason
            store.fights.save(replace(record, due_at=None, remind_at=None, undelivered=why))

    await sixes.database.use(write)
