"""The database, and the one way to use it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from typing import TypeVar

from sqlalchemy.util import await_, greenlet_spawn

from bot.store import engines
from bot.store.admin import migrating
from bot.store.button_state import ButtonStates
from bot.store.characters import Characters
from bot.store.fights import Fights
from bot.store.history import History
from bot.store.personal import Personal
from bot.store.saved_rolls import SavedRolls
from bot.store.settings import Settings
from bot.store.transaction import DbAvailability, Transaction, WriteConflict
from bot.store.upkeep import Upkeep

T = TypeVar("T")
_TRIES = 4


class Store:
    """The stored things that one command may read and change, all in one transaction."""

    def __init__(self, transaction: Transaction) -> None:
        self.availability = transaction.availability
        self.lock = transaction.lock
        self.try_write = transaction.try_write
        self.characters = Characters(transaction)
        self.fights = Fights(transaction)
        self.history = History(transaction)
        self.personal = Personal(transaction)
        self.saved_rolls = SavedRolls(transaction)
        self.button_states = ButtonStates(transaction)
        self.settings = Settings(transaction)
        self.upkeep = Upkeep(transaction)

    def on_a_thread(self, slow: Callable[[], T]) -> T:
        """Do something slow that needs no database, while other commands go on."""
        return await_(asyncio.to_thread(slow))


class Database:
    """The connections to SQLite or PostgreSQL."""

    def __init__(self, address: str) -> None:
        self.url = engines.read_url(address)
        self._reader = engines.reader(self.url)
        self._writer = engines.writer(self.url)

    async def use(
        self,
        work: Callable[[Store], T],
        *,
        receipt: tuple[int, datetime] | None = None,
        availability: DbAvailability = DbAvailability.FULL,
    ) -> T:
        """Run `work`, and keep all of its changes or none. It is plain code, so it can't await Discord.

        A receipt is an interaction's id and time: a second change with the same id is refused.
        """
        for _ in range(_TRIES - 1):
            try:
                return await greenlet_spawn(self._run, work, receipt, availability)
            except WriteConflict:
                continue
        return await greenlet_spawn(self._run, work, receipt, availability)

    def _run(
        self, work: Callable[[Store], T], receipt: tuple[int, datetime] | None, availability: DbAvailability
    ) -> T:
        transaction = Transaction(self._reader.sync_engine, self._writer.sync_engine, availability, receipt)
        try:
            result = work(Store(transaction))
            transaction.commit()
        finally:
            transaction.close()
        return result

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


@asynccontextmanager
async def opened(address: str) -> AsyncIterator[Database]:
    """Open a database, making or upgrading it first."""
    database = Database(address)
    await migrating.upgrade(database.url)
    try:
        yield database
    finally:
        await database.close()
