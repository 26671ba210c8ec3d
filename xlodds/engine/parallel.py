"""Running independent chunks of work side by side, and taking their results in order.

The way work is cut up does not depend on the number of threads or machines, and results are added
in order, so neither changes a bit of the answer. Progress and Ctrl-C are handled between chunks.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

from xlodds import patience

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

CHUNKS_IN_FLIGHT = 1024  # on an executor: enough to keep a large cluster busy


def in_order(
    work: Callable[[Chunk], Result],
    chunks: Iterable[Chunk],
    threads: int | None = None,
    executor: Executor | None = None,
) -> Iterator[Result]:
    if executor:
        yield from _submitted(work, chunks, executor, CHUNKS_IN_FLIGHT)
        return
    caller = patience.caller()
    threads = threads or caller.threads or os.cpu_count() or 1
    rest = iter(chunks)
    first = list(islice(rest, 2))
    if threads == 1 or len(first) < 2:
        yield from map(work, chain(first, rest))
        return
    with ThreadPoolExecutor(threads, initializer=patience.work_for, initargs=(caller,)) as pool:
        yield from _submitted(work, chain(first, rest), pool, 2 * threads)


def _submitted(
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], executor: Executor, ahead: int
) -> Iterator[Result]:
    """Unlike `Executor.map`, this holds only so many chunks at once."""
    running: deque[Future[Result]] = deque()
    try:
        for chunk in chunks:
            running.append(executor.submit(work, chunk))
            if len(running) > ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
