"""Running independent chunks of work side by side, and taking their results in order.

Chunks never depend on who runs them and are added up in order, so an answer has the same bits on
any number of threads or machines. Between chunks there is room for progress and for Ctrl-C.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

AHEAD_ON_EXECUTOR = 1024  # chunks in flight, enough to keep a large cluster busy


def in_order(
    work: Callable[[Chunk], Result],
    chunks: Iterable[Chunk],
    threads: int | None = None,
    executor: Executor | None = None,
) -> Iterator[Result]:
    if executor:
        yield from _submitted(work, chunks, executor, AHEAD_ON_EXECUTOR)
        return
    threads = threads or os.cpu_count() or 1
    rest = iter(chunks)
    first = list(islice(rest, 2))
    if threads == 1 or len(first) < 2:
        yield from map(work, chain(first, rest))
        return
    with ThreadPoolExecutor(threads) as pool:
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
