"""`/fight status` and `/fight log`."""

from typing import Annotated

from bot.app.core.context import Context
from bot.app.core.registry import Option, button, command
from bot.app.services import permissions
from bot.app.services.audience import events_of, status_of, view_of
from bot.app.services.fight_session import NoFight
from bot.model.events import Ended
from bot.model.replies import Reply, Response
from bot.model.results.fight import FightLog, LogEntry, LogFormat


@command("fight status")
def status(ctx: Context) -> Reply:
    """Who stands, who is still to act, and the last round."""
    record = ctx.store.fights.open_in(ctx.place)
    if record is None:
        raise NoFight
    public = Response(status_of(ctx, record, hide_foes=ctx.hides_foes))
    if ctx.hides_foes and permissions.is_gm(ctx, record):
        return [Response(status_of(ctx, record, hide_foes=False), private=True), public]
    return [public]


@button("status")
def status_by_tap(ctx: Context) -> Reply:
    record = ctx.store.fights.open_in(ctx.place)
    if record is None:
        raise NoFight
    return [Response(status_of(ctx, record, hide_foes=not permissions.sees_foes(ctx, record)), private=True)]


@command("fight log")
def log(
    ctx: Context,
    format: Annotated[LogFormat, Option("markdown (the default), bbcode for forums, or json")] = "markdown",
) -> Reply:
    """Get this channel's newest fight as a file: every die, edit and undo."""
    record = ctx.store.fights.newest_in(ctx.place)
    if record is None:
        raise NoFight
    head = ctx.store.fights.head(record).snapshot
    ended = next((event for event in head.events if isinstance(event, Ended)), None)
    hide_foes = not permissions.sees_foes_in_log(ctx, record, ended)
    entries = tuple(
        LogEntry(
            s.number,
            s.at,
            s.by.name,
            s.command,
            events_of(s.snapshot, hide_foes=hide_foes),
            s.snapshot.fight.rules,
        )
        for s in ctx.store.fights.steps(record)
    )
    view = view_of(record, head, hide_foes=hide_foes)
    return [
        Response(
            FightLog(view, entries, format), private=(ctx.hides_foes or record.hid_foes) and not hide_foes
        )
    ]
