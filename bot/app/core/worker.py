"""A process that does one job: it reads the work from standard input and writes frames to standard output."""

import gc
import os
import pickle
import signal
import struct
import sys
import time
from random import Random
from threading import Thread

from rules.dice import FairDice
from rules.odds.budget import Budget
from rules.refusal import Refusal

LENGTH = struct.Struct("!I")
_NICENESS = 5  # The bot's own process comes first.
_PROGRESS_STEP = 0.02


def frame(value: object) -> bytes:
    pickled = pickle.dumps(value)
    return LENGTH.pack(len(pickled)) + pickled


def _send(kind: str, value: object) -> None:
    try:
        sys.stdout.buffer.write(frame((kind, value)))
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os._exit(1)


def _die_with_parent() -> None:
    """The pipe closes however the parent ends, even by SIGKILL."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    (length,) = LENGTH.unpack(sys.stdin.buffer.read(LENGTH.size))
    work, seconds, seed = pickle.loads(sys.stdin.buffer.read(length))
    Thread(target=_die_with_parent, daemon=True).start()
    gc.disable()  # The rules make no cycles, and this process is soon gone.
    told = 0.0

    def report(done: float) -> None:
        nonlocal told
        if done >= told + _PROGRESS_STEP:
            told = done
            _send("progress", done)

    budget = Budget(time.monotonic, time.monotonic() + seconds, report)
    try:
        _send("done", work(FairDice(Random(seed).randbytes), budget))
    except Refusal as refusal:
        _send("refused", (refusal.message, refusal.example))


if __name__ == "__main__":
    main()
