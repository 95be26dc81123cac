"""`/roll`, and the button that reveals a roll made for the GM."""

from typing import Annotated

from bot.app.core.context import Context
from bot.app.core.registry import Option, button, command
from bot.app.services import dice_options, permissions
from bot.app.services.options import Label, Show
from bot.app.services.rolls import shown
from bot.model.replies import Reply, to_caller
from bot.model.results.dice import RollResult, SealedRoll
from rules import limits, notation
from rules.notation import Expression
from rules.refusal import NotFound


@command("roll", works_without_database=True)
def roll(
    ctx: Context,
    dice: Annotated[str, Option("Such as 4D+4, MR 40, 2d6daro, 4d6kh3, or a saved roll")],
    label: Label = None,
    times: Annotated[int, Option("How many times to roll it", within=range(1, limits.REPEATS.most + 1))] = 1,
    show: Show = "everyone",
) -> Reply:
    """Roll dice, with the sixes counted as spite."""
    result = rolled(ctx, dice_options.rolls(ctx, dice) * times, dice_options.label(label))
    return shown(ctx, result, result.label, show)


def rolled(ctx: Context, expressions: tuple[Expression, ...], label: str = "") -> RollResult:
    rolls = notation.roll_all(expressions, ctx.rules, ctx.dice)
    labelled = tuple((expression.label, roll) for expression, roll in zip(expressions, rolls, strict=True))
    return RollResult(ctx.user.name, labelled, ctx.rules, label, ctx.settings.preferences.pictures)


@button("reveal")
def reveal(ctx: Context, state_id: int) -> Reply:
    state = ctx.store.button_states.get(SealedRoll, state_id, ctx.place)
    if state is None:
        raise NotFound("That roll is no longer kept.")
    permissions.require_revealer(ctx, next(iter(state.value.gms), None))
    return to_caller(state.value.news)
