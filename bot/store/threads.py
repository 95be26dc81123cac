"""Leaving the event loop free during slow work."""

import asyncio
import sys
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy.util import await_

T = TypeVar("T")


def share_the_gil() -> None:
    """A command waits for the GIL about a hundred times, and by default a busy thread keeps it for 5 ms."""
    sys.setswitchinterval(0.000_5)


def on_a_thread(slow: Callable[[], T]) -> T:
    """Do something slow that needs no database, while other commands go on.

    One call into C, such as `json.dumps`, holds the GIL throughout, so `slow` must be made of short ones.
    """
    return await_(asyncio.to_thread(slow))


def let_others_run() -> None:
    """Give the event loop a turn, in the middle of slow work that needs the database."""
    await_(asyncio.sleep(0))
