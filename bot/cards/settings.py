"""A table's rules."""

from itertools import groupby

from bot.cards.card import INDENT, Card, Line, code, fixed, paragraphs, quiet, strong
from bot.model.results.table import RulesChanged, RulesShown
from bot.model.settings import SETTINGS
from rules.refusal import listed


def rules_card(result: RulesShown) -> Card:
    groups: list[list[Line]] = []
    for group, settings in groupby(SETTINGS.values(), key=lambda setting: setting.group):
        groups.append([[strong(group)]])
        for setting in settings:
            source = f" (set for {result.set_in[setting.name]})" if setting.name in result.set_in else ""
            groups[-1] += [
                [code(setting.name), f" {result.settings.shown(setting)}{source}"],
                [INDENT + setting.meaning],
            ]
    gms = (
        f"GMs: {listed([gm.name for gm in result.gms])}"
        if result.gms
        else "No standing GMs: anyone may start a fight."
    )
    return Card(f"Rules of {result.where}: {result.settings.edition}", fixed(*paragraphs([[gms]], *groups)))


def rules_changed_card(result: RulesChanged) -> Card:
    lines: list[Line] = [[f"{setting.name}: {was} → ", strong(now)] for setting, was, now in result.changed]
    if len(result.changed) == 1:
        lines.append([quiet(f"{result.changed[0][0].meaning}.")])
    notes = [f"For {result.where}."]
    if result.overridden_in:
        notes.append(f"But {result.overridden_in} has rules of its own, which come first.")
    if result.fight_waits:
        notes.append("The open fight takes this up next round, since somebody has acted in this one.")
    return Card(result.title, fixed(*(lines or [["No setting's value changed."]]), [" ".join(notes)]))
