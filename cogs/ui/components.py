"""Buttons, lists and forms. None holds any state: its id says all that a press needs."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.cards.card import ButtonStyle, Card
from bot.model.buttons import ButtonId
from bot.model.questions import ANSWER, Form, Select
from cogs.ui.fitting import cut

_STYLES = {
    ButtonStyle.MAIN: discord.ButtonStyle.primary,
    ButtonStyle.PLAIN: discord.ButtonStyle.secondary,
    ButtonStyle.GO: discord.ButtonStyle.success,
    ButtonStyle.DANGER: discord.ButtonStyle.danger,
}
_IN_A_ROW = 3  # As many as fit across a phone.
_FORM_TEXT = 4_000


def view_of(card: Card) -> discord.ui.View | None:
    view = discord.ui.View(timeout=None)
    # Rows fill from the last button, so that a pair of offers has the first row to itself.
    spare = -len(card.buttons) % _IN_A_ROW if len(card.buttons) > _IN_A_ROW else 0
    for place, button in enumerate(card.buttons, spare):
        label, style = cut(button.label, 80), _STYLES[button.style]
        view.add_item(
            discord.ui.Button(label=label, style=style, custom_id=str(button.id), row=place // _IN_A_ROW)
        )
    if card.asked and isinstance(select := card.asked.question, Select) and not card.buttons:
        options = [
            discord.SelectOption(label=cut(c.label, 100), value=str(n)) for n, c in enumerate(select.choices)
        ]
        most, answer = (
            len(options) if select.many else 1,
            str(ButtonId(ANSWER, numbers=(card.asked.state_id,))),
        )
        view.add_item(discord.ui.Select(custom_id=answer, options=options, max_values=most))
    view.stop()  # discord.py would otherwise keep every view for ever.
    return view if view.children else None


def modal_of(state_id: int, form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=cut(form.title, 45), custom_id=str(ButtonId(ANSWER, numbers=(state_id,))))
    for field in form.blanks:
        modal.add_item(
            discord.ui.TextInput(
                label=cut(field.label, 45),
                custom_id=field.option,
                style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
                placeholder=cut(field.hint, 100),
                default=field.typed[:_FORM_TEXT] or None,
                required=field.required,
            )
        )
    modal.stop()
    return modal


def typed_in(component: Any) -> Iterator[tuple[str, str]]:
    """The text in each field of a submitted form, however its rows are nested."""
    if "value" in component:
        yield component["custom_id"], component["value"] or ""
    for inner in [*component.get("components", []), *filter(None, [component.get("component")])]:
        yield from typed_in(inner)
