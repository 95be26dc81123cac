"""The ways in: typed text, a mixed list of fighters, and a file."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from rules import limits
from rules.limits import Limit
from rules.monster import Pack
from rules.names import fold
from rules.refusal import Ambiguous, Refusal, quoted
from rules.stat_block.archives import is_zip, unzipped
from rules.stat_block.columns import with_labels_beside_values
from rules.stat_block.decoding import decode
from rules.stat_block.draft import Sheet
from rules.stat_block.grid import find_table, form_rows
from rules.stat_block.headings import gather
from rules.stat_block.json_file import read_json
from rules.stat_block.line import rows_of, with_plain_line_ends
from rules.stat_block.monsters import read_monsters
from rules.stat_block.scanner import scan
from rules.stat_block.segments import has_attributes, may_have_monsters, sorted_segments
from rules.stat_block.tables import read_table

_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+["}]')
_FENCED = re.compile(r"\s*+```(?:[a-z]*+\r?\n)?(?P<text>[^`]*+)```\s*+")


def read_sheets(text: str) -> list[Sheet]:
    limits.FILE.check(len(text))
    return _all_different(_sheets(text, limits.CHARACTERS))


def read_sheet_file(name: str, content: bytes) -> list[Sheet]:
    """The content decides how a file is read, since its name is often wrong."""
    return _all_different(_in_zip(name, content) if is_zip(content) else _in_file(name, content))


def _in_file(name: str, content: bytes) -> Iterable[Sheet]:
    limits.FILE.check(len(content))
    return _sheets(decode(name, content), limits.CHARACTERS, name.lower())


def _in_zip(name: str, content: bytes) -> Iterator[Sheet]:
    for member, file in unzipped(name, content):
        try:
            yield from _in_file(member, file)
        except Refusal as refusal:
            refusal.message = f"In {quoted(member)}: {refusal.message}"
            refusal.args = (refusal.message,)
            raise


def read_fighters(text: str) -> list[Sheet | Pack]:
    limits.FILE.check(len(text))
    fighters: list[Sheet | Pack] = []
    count = 0
    for fighter in _fighters(with_plain_line_ends(text)):
        count = limits.FIGHTERS.check(count + (fighter.count if isinstance(fighter, Pack) else 1))
        fighters.append(fighter)
    return fighters


def _sheets(text: str, limit: Limit, file_name: str = "") -> Iterable[Sheet]:
    text = text.removeprefix("\ufeff")
    if fenced := _FENCED.fullmatch(text):
        text = fenced["text"]
    if _JSON.match(text) or file_name.endswith(".json"):
        return read_json(text, limit)
    text = with_plain_line_ends(text)
    if table := find_table(text):
        return read_table(table, limit)
    rows = form_rows(text) if file_name.endswith((".csv", ".tsv")) else rows_of(text)
    return gather(scan(with_labels_beside_values(rows)))


def _all_different(sheets: Iterable[Sheet]) -> list[Sheet]:
    by_name: dict[str, Sheet] = {}
    for sheet in sheets:
        if by_name.setdefault(fold(sheet.character.name), sheet) is not sheet:
            raise Ambiguous(f"Two characters are called {quoted(sheet.character.name)}. Rename one.")
        limits.CHARACTERS.check(len(by_name))
    return list(by_name.values())


def _fighters(text: str) -> Iterator[Sheet | Pack]:
    if has_attributes(text) and (not may_have_monsters(text) or _JSON.match(text) or find_table(text)):
        yield from _sheets(text, limits.FIGHTERS)  # As it came, since a table's spacing matters.
        return
    stretches = [
        (kind, list(each)) for kind, each in groupby(sorted_segments(text), attrgetter("is_monster"))
    ]
    for are_monsters, segments in stretches or [(True, [])]:
        stretch = "".join(segment.before + segment.line.text for segment in segments)
        if are_monsters or not has_attributes(stretch):
            yield from read_monsters(segment.line for segment in segments)
        else:
            yield from _sheets(stretch, limits.FIGHTERS)
