"""`/help` shows the guides in docs/, so that there is one text to keep true."""

import re
from functools import cache
from pathlib import Path
from typing import get_args

from bot.cards.card import Card, Line, code, fixed, paragraphs, strong
from bot.model.results.table import Help, Topic

_BOT = Path(__file__).parents[1]
_FOLDERS = (_BOT / "guides", _BOT.parent / "docs")  # Where a wheel has them, and where a checkout does.
_BLOCK = re.compile(r"\n(?=\n|- |#)")
_INLINE = re.compile(r"`([^`]+)`|\*\*([^*]+)\*\*|\[([^\]]+)\]\([^)]+\)|\*([^*]+)\*|([^`*\[]+|.)")


@cache
def guide(topic: str) -> tuple[str, list[Line]]:
    page = next(page for folder in _FOLDERS if (page := folder / f"{topic}.md").exists())
    title, *blocks = _BLOCK.split(page.read_text(encoding="utf-8"))
    lines: list[Line] = []
    for block in filter(None, (" ".join(block.split()) for block in blocks)):
        lines += (
            [[], [strong(block.lstrip("# "))]]
            if block.startswith("#")
            else [_line(re.sub("^- ", "• ", block))]
        )
    return title.lstrip("# "), lines[not lines[0] :]


def _line(text: str) -> Line:
    return [
        code(m[1]) if m[1] else strong(m[2]) if m[2] else m[3] or m[4] or m[5] for m in _INLINE.finditer(text)
    ]


def help_card(result: Help) -> Card:
    title, lines = guide(result.topic)
    others = ", ".join(topic for topic in get_args(Topic) if topic != result.topic)
    return Card(title, fixed(*paragraphs(lines, [[code("/help"), f" also has: {others}."]])))
