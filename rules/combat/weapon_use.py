"""Whether a weapon is for melee, shooting or throwing."""

import re
from functools import lru_cache
from typing import Literal, get_args

from rules import data, names

Use = Literal["melee", "shooting", "throwing", "either"]  # All but those for shooting serve in melee.

_WORDS: dict[str, list[str]] = data.load("weapon_words")


@lru_cache(maxsize=1024)
def use_of(weapon_name: str) -> Use:
    words = re.findall(r"[^\W\d]+", names.fold(weapon_name))
    if any(word in _WORDS["thrown"] for word in words):
        return "throwing"
    for word in reversed(words):
        found: list[tuple[int, Use]] = [
            (len(known), use)
            for use in get_args(Use)
            for known in _WORDS[use]
            if word.endswith((known, f"{known}s"))
        ]
        if found:
            return max(found)[1]
    return "melee"
