"""The small language that edits a fighter or a sheet: `CON -3, dice x2, melee bridge`."""

from rules.changes.applying import Occasion, apply, rehearse
from rules.changes.differences import Edit
from rules.changes.items import Change, heals, helps, suits_a_spell
from rules.changes.reader import read_changes

__all__ = [
    "Change",
    "Edit",
    "Occasion",
    "apply",
    "heals",
    "helps",
    "read_changes",
    "rehearse",
    "suits_a_spell",
]
