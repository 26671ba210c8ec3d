"""Pure-Python work on several cores, in processes that take pickles through their pipes.

Unlike those of `multiprocessing`, they never import the user's script, so it needs no `__main__`
guard on Windows.
"""

import copyreg
import gc
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import IO, TypeVar, cast

from xlodds.engine.parallel import in_order

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

MAX_WORKERS = 4  # each loads the engine, and more would only wait for this process


def in_processes(
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], head_start: bool = False
) -> Iterator[Result]:
    """The results, in order. A chunk at which a worker fails is done here, to raise its error.

    With a `head_start`, the workers get ready while the first chunk is still being made.
    """
    count = min(os.cpu_count() or 1, MAX_WORKERS)
    if count == 1 or not sys.executable or hasattr(sys, "frozen"):
        yield from map(work, chunks)
        return
    workers: list[subprocess.Popen[bytes]] = []
    idle: deque[subprocess.Popen[bytes]] = deque()
    own = threading.local()  # each thread waits for a worker of its own

    def hire() -> subprocess.Popen[bytes]:
        workers.append(worker := _started())
        _send(work, cast(IO[bytes], worker.stdin))
        return worker

    def delegated(chunk: Chunk) -> Result:
        try:
            if not hasattr(own, "worker"):
                own.worker = idle.pop() if idle else hire()
            _send(chunk, own.worker.stdin)
            return cast(Result, pickle.load(own.worker.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            return work(chunk)

    try:
        with suppress(OSError):
            idle.extend(hire() for _ in range(count if head_start else 0))
        yield from in_order(delegated, chunks, count)
    finally:
        for worker in workers:
            with suppress(OSError), worker:
                worker.kill()


def _started() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


@lru_cache(maxsize=1 << 16)
def _shared_amount(text: str) -> Decimal:
    """Equal amounts arrive as one object, which saves memory."""
    return Decimal(text)


def serve() -> None:
    """Until the parent kills this process, or goes and leaves the pipe to raise an error."""
    gc.set_threshold(50_000)  # hands make many objects, and hardly any garbage
    copyreg.pickle(Decimal, lambda amount: (_shared_amount, (str(amount),)))
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    work = pickle.load(sys.stdin.buffer)
    while True:
        _send(work(pickle.load(sys.stdin.buffer)), replies)
