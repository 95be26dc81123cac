"""`/gm`: a table's standing GMs."""

from typing import Annotated

from bot.app.core.context import Context
from bot.app.core.registry import Option, command
from bot.app.services import permissions
from bot.app.services.options import Where
from bot.model.places import User
from bot.model.replies import Reply, to_all
from bot.model.results.table import Notice
from rules.refusal import NotFound, listed


@command("gm add")
def add(ctx: Context, user: Annotated[User, Option("The new GM")], where: Where = "channel") -> Reply:
    """Name a standing GM. Once there is one, only GMs start fights and change rules."""
    layer = _open(ctx, where)
    ctx.store.settings.add_gm(ctx.place, layer, user)
    return _with_gms_listed(ctx, f"{user.name} is a GM of {ctx.layer_name(layer)}")


@command("gm remove")
def remove(
    ctx: Context, user: Annotated[User, Option("The GM to remove")], where: Where = "channel"
) -> Reply:
    """Remove a standing GM."""
    layer = _open(ctx, where)
    named_at = [at for at, gm in ctx.gms if gm.id == user.id]
    if not named_at:
        raise NotFound(f"{user.name} isn't a standing GM here.", "/rules show")
    if layer not in named_at:
        other = {ctx.place.channel_id: "here", ctx.place.parent_id: "channel"}.get(named_at[0], "server")
        raise NotFound(f"{user.name} was made a GM of {ctx.layer_name(named_at[0])}.", f"where:{other}")
    ctx.store.settings.remove_gm(ctx.place, layer, user)
    return _with_gms_listed(ctx, f"{user.name} is no longer a GM of {ctx.layer_name(layer)}")


def _open(ctx: Context, where: str) -> int:
    layer = ctx.layer(where)
    ctx.store.lock()
    permissions.require_may_configure(ctx, layer, "change the GMs")
    return layer


def _with_gms_listed(ctx: Context, title: str) -> Reply:
    gms = list(dict.fromkeys(gm.name for _, gm in ctx.reloaded().gms))
    return to_all(Notice(title, f"GMs here: {listed(gms)}." if gms else "Anyone may now start a fight here."))
