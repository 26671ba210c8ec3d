"""Pure-Python work on several cores.

Unlike those of `multiprocessing`, loky's processes never import the user's script, so it needs no
`__main__` guard on Windows.
"""

import copyreg
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, suppress
from decimal import Decimal
from functools import lru_cache, partial
from itertools import chain, islice
from typing import TypeVar, cast

from xlodds.engine.parallel import in_order

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

MAX_WORKERS = 4  # each loads the engine, and more would only wait for this process


def in_processes(
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], head_start: bool = False
) -> Iterator[Result]:
    """The results, in order. Where no worker can run, the work is done here.

    With a `head_start`, the workers get ready while the first chunk is still being made.
    """
    count, rest = min(os.cpu_count() or 1, MAX_WORKERS), iter(chunks)
    first = [] if head_start else list(islice(rest, 2))
    may_start = not (hasattr(sys, "frozen") or multiprocessing.current_process().daemon)
    with ExitStack() as cleanup:
        threads = 1
        if may_start and count > 1 and (head_start or len(first) > 1):
            from loky import ProcessPoolExecutor  # which a short import does without

            with suppress(OSError, NotImplementedError):
                pool = ProcessPoolExecutor(count, initializer=_prepare, initargs=[os.getpid()])
                cleanup.callback(pool.shutdown, kill_workers=True)
                for _ in range(count):
                    pool.submit(callable, work)  # to receive it is to import all that it needs
                work, threads = partial(_delegated, pool, work), count
        yield from in_order(work, chain(first, rest), threads)


def _delegated(pool: Executor, work: Callable[[Chunk], Result], chunk: Chunk) -> Result:
    """loky's pickler calls Python for every object, so it is given only bytes."""
    try:
        return cast(Result, pickle.loads(pool.submit(_pickled, work, pickle.dumps(chunk)).result()))
    except BrokenExecutor:
        return work(chunk)


def _pickled(work: Callable[[Chunk], Result], chunk: bytes) -> bytes:
    return pickle.dumps(work(pickle.loads(chunk)))


def _prepare(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets it too, and stops the workers
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    gc.set_threshold(50_000)  # hands make many objects, and hardly any garbage
    copyreg.pickle(Decimal, lambda amount: (_shared_amount, (str(amount),)))


def _end_with(parent: int) -> None:
    """loky's workers would outlive a parent that is killed."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)


@lru_cache(maxsize=1 << 16)
def _shared_amount(text: str) -> Decimal:
    """Equal amounts arrive as one object, which saves memory."""
    return Decimal(text)
