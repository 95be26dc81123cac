"""Work that is too long for one transaction."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from bot.store.transaction import Transaction

T = TypeVar("T")


class Separately(Protocol):
    """Runs `work` in a transaction of its own, which stands whatever becomes of the command."""

    def __call__(self, work: Callable[[Transaction], T], /) -> T: ...
