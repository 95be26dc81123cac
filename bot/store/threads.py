"""Leaving the event loop free during slow work."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy.util import await_

T = TypeVar("T")


def on_a_thread(slow: Callable[[], T]) -> T:
    """Do something slow that needs no database, while other commands go on.

    One call into C, such as `json.dumps`, holds the GIL throughout, so `slow` must be made of short ones.
    """
    return await_(asyncio.to_thread(slow))
