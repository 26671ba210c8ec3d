"""Running independent chunks of work side by side, and taking their results in order.

The way work is cut up does not depend on the number of threads or machines, and results are added
in order, so neither changes a bit of the answer. Progress and Ctrl-C are handled between chunks.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from queue import Empty, SimpleQueue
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
    caller, threads = patience.caller(), thread_count(threads)
    rest = iter(chunks)
    first = list(islice(rest, 2))
    if threads == 1 or len(first) < 2:
        yield from map(work, chain(first, rest))
        return
    waiting = patience.WhileWaiting(caller)
    with ThreadPoolExecutor(threads, initializer=patience.work_for, initargs=(waiting,)) as pool:
        try:
            yield from _submitted(work, chain(first, rest), pool, 2 * threads)
        finally:
            waiting.has_left = True


def side_by_side(
    work: Callable[[Chunk], Result], chunks: Sequence[Chunk], threads: int | None
) -> list[Result]:
    """For a few milliseconds of work, where starting or waking a thread is much of the time.

    The caller takes chunks too, beside threads that stand by.
    """
    waiting, results = SimpleQueue[int](), {}
    for place in range(len(chunks)):
        waiting.put(place)

    def take_chunks() -> None:
        with suppress(Empty):
            while True:
                place = waiting.get_nowait()
                results[place] = work(chunks[place])

    others = thread_count(threads) - 1
    helping = [_standing_pool(others, os.getpid()).submit(take_chunks) for _ in range(others)]
    take_chunks()
    for helper in helping:
        if not helper.cancel():
            helper.result()
    return [results[place] for place in range(len(chunks))]


@cache
def _standing_pool(threads: int, process: int) -> Executor:
    """A forked process has none of its parent's threads."""
    return ThreadPoolExecutor(threads)


def thread_count(threads: int | None) -> int:
    return threads or patience.caller().threads or os.cpu_count() or 1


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
