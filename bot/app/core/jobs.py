"""Heavy work, run off the event loop once its transaction is over.

Each job has a process of its own, so it can't hold the GIL, holds no memory once done, and harms no later job
by dying. `multiprocessing` would load the whole bot into each; these load only the rules.
"""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.app.core import worker
from bot.model.replies import Reply, Response
from bot.model.results import Result
from rules.dice import Dice
from rules.odds.budget import Budget, OutOfTime
from rules.refusal import Refusal

Progress = Callable[[float], None]  # Told how much is done, from 0 to 1.
T = TypeVar("T")

WORKERS = 2
MOST_JOBS = 10  # Running or waiting.
SECONDS = 10.0


@dataclass(frozen=True)
class Job(Generic[T]):
    """Slow work that stands in a reply for its result. `work`, and what it returns, must pickle."""

    work: Callable[[Dice, Budget], T]
    to_result: Callable[[T], Result]


class Busy(Refusal):
    """There is no room for another job."""


class Jobs:
    """Runs jobs in worker processes: a few at once, and one for each user."""

    def __init__(self, seconds: float = SECONDS, *, grace: float = 10, seed: int | None = None) -> None:
        """A worker that overruns its `seconds` by `grace` is killed. A `seed` makes jobs repeatable."""
        self._seconds, self._grace, self._seed = seconds, grace, seed
        self._places = asyncio.Semaphore(WORKERS)
        self._users: set[int] = set()
        self._closed = False
        self.workers: set[Process] = set()

    async def finish(
        self, reply: Sequence[Response[Result | Job[Any]]], user_id: int, progress: Progress | None
    ) -> Reply:
        """Run each job in a reply, and put its result in its place."""
        finished: Reply = []
        for each in reply:
            result = (
                await self._do(each.result, user_id, progress)
                if isinstance(each.result, Job)
                else each.result
            )
            finished.append(Response(result, each.private, each.spoiler, each.redraw, each.message_id))
        return finished

    def close(self) -> None:
        """Stop any workers."""
        self._closed = True
        for process in self.workers:
            with suppress(ProcessLookupError):
                process.kill()

    async def _do(self, job: Job[Any], user_id: int, progress: Progress | None) -> Result:
        if user_id in self._users:
            raise Busy("Your last odds are still being worked out, and the limit is one at a time.")
        if len(self._users) >= MOST_JOBS:
            raise Busy(f"Sixes is at its limit of {MOST_JOBS} sets of odds at once. Try again in a minute.")
        self._users.add(user_id)
        try:
            async with self._places:
                return job.to_result(await self._in_worker(job, progress))
        finally:
            self._users.discard(user_id)

    async def _in_worker(self, job: Job[T], progress: Progress | None) -> T:
        self._check_open()
        # The worker finds the same code as this process did, and nothing in the current folder.
        paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", worker.__name__, stdin=PIPE, stdout=PIPE, env=os.environ | paths
        )
        assert process.stdin
        self.workers.add(process)
        try:
            self._check_open()
            process.stdin.write(worker.frame((job.work, self._seconds, self._seed)))
            async with asyncio.timeout(self._seconds + self._grace):
                result: T = await _answer(process, progress)
        except TimeoutError:
            raise OutOfTime from None
        except asyncio.IncompleteReadError:
            self._check_open()
            raise RuntimeError("A worker died before it answered") from None
        finally:
            self.workers.discard(process)
            await _stop(process)
        return result

    def _check_open(self) -> None:
        if self._closed:
            raise Busy("Sixes is restarting. Try again in a moment.")


async def _answer(process: Process, progress: Progress | None) -> Any:
    assert process.stdout
    while True:
        (length,) = worker.LENGTH.unpack(await process.stdout.readexactly(worker.LENGTH.size))
        kind, value = pickle.loads(await process.stdout.readexactly(length))
        if kind == "done":
            return value
        if kind == "refused":
            raise Refusal(*value)
        if progress:
            progress(value)


async def _stop(process: Process) -> None:
    """Closing its input ends a worker. Killing one that is already ending would race to reap it."""
    assert process.stdin
    process.stdin.close()
    try:
        await asyncio.wait_for(process.wait(), timeout=1)
    except TimeoutError:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
