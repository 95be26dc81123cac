"""The results that show characters."""

from dataclasses import dataclass

from rules.career import RolledUp
from rules.changes import Edit
from rules.character import Character
from rules.ruleset import Ruleset
from rules.stat_block import Sheet


@dataclass(frozen=True, slots=True)
class SheetResult:
    """A character sheet, with how it was just read or rolled up."""

    character: Character
    rules: Ruleset
    in_fight: bool = False
    read_from: Sheet | None = None
    rolled_up: RolledUp | None = None
    active_in: str = ""


@dataclass(frozen=True, slots=True)
class SheetChanged:
    """A change to a sheet. `edit` is None where the fight's own card tells of it."""

    before: Character
    character: Character
    rules: Ruleset
    edit: Edit | None


@dataclass(frozen=True, slots=True)
class CharacterList:
    """A player's characters."""

    characters: tuple[Character, ...]
    rules: Ruleset
    active: str | None
    fighting: frozenset[str] = frozenset()
    imported: tuple[Sheet, ...] = ()


@dataclass(frozen=True, slots=True)
class CharacterDeleted:
    """A deleted character, with a copy to import and an id for its Undo button."""

    name: str
    state_id: int
    copy: bytes
