"""Runs the traversal kernel over the boards, on threads, with the same bits on any number."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Singles
from xlodds.engine.kernels.buffers import CACHE_LINE
from xlodds.engine.parallel import side_by_side
from xlodds.poker.cards import DECK, Cards
from xlodds.solvers.postflop.coarse_rivers import CLASSES
from xlodds.solvers.postflop.hand_tables import HandTables
from xlodds.solvers.postflop.kernels.sixteens import WIDTH
from xlodds.solvers.postflop.kernels.structs import (
    ASCEND,
    CHECK_DOWN,
    COLLECT,
    DEAL,
    DESCEND,
    GATHER,
    SCATTER,
    SETTLE,
    SETTLE_BUCKETS,
    STEP,
    TASK,
    Buckets,
    Memory,
    Structs,
    Task,
    Work,
)
from xlodds.solvers.postflop.kernels.traversal import walk
from xlodds.solvers.postflop.layout import Layout

NUMBERS_IN_A_CHUNK = 3_000_000  # stored: enough to outweigh the cost of a call
LEAST_CHUNKS = 4
LEAST_FOR_THREADS = 500_000  # numbers stored. With fewer, threads cost more than they save

Step = tuple[int, int, int]


class WalkedRows(NamedTuple):
    """The rows after a group's descent, and after its ascent."""

    villain_reach: Singles
    hero_values: Singles


class Route(NamedTuple):
    """The steps down to one group of one board, those of the boards after it, and the way back."""

    descent: Structs
    chunks: list[Structs]
    handover: slice
    ascent: Structs


class Walker:
    def __init__(self, layout: Layout, tables: HandTables, buckets: Buckets) -> None:
        self._layout, self._tables, self._buckets = layout, tables, buckets
        self._spare_work: SimpleQueue[Work] = SimpleQueue()
        self._from_the_start = self._route((), 0)

    def train(self, tasks: list[Task], memory: Memory, threads: int | None) -> None:
        route = self._from_the_start
        with self._work() as work:
            if route.chunks:
                for task in tasks:
                    self._walk([task], memory, work, route.descent)
                    self._ascend(task, memory, work, route, threads)
            else:
                self._walk(tasks, memory, work, np.concatenate([route.descent, route.ascent]))

    def rows(
        self, task: Task, memory: Memory, threads: int | None, dealt: Cards, group: int
    ) -> WalkedRows:
        route = self._route(dealt, group) if dealt or group else self._from_the_start
        with self._work() as work:
            self._walk([task], memory, work, route.descent)
            reach = work.rows.copy()
            self._ascend(task, memory, work, route, threads)
            return WalkedRows(reach, work.rows.copy())

    def reach(self, task: Task, memory: Memory, dealt: Cards, group: int) -> Singles:
        """The villain's, which takes only the way down."""
        with self._work() as work:
            self._walk([task], memory, work, self._descent(dealt, group))
            return work.rows.copy()

    def starting_values(self, task: Task, memory: Memory, threads: int | None) -> Singles:
        """The hero's row at the start, which is quicker than a copy of them all."""
        layout, route = self._layout, self._from_the_start
        with self._work() as work:
            self._walk([task], memory, work, route.descent)
            self._ascend(task, memory, work, route, threads)
            return work.rows[layout.row[layout.tree.root] :][: layout.row_length].copy()

    def _ascend(
        self, task: Task, memory: Memory, work: Work, route: Route, threads: int | None
    ) -> None:
        if route.chunks:
            if self._tables.numbers < LEAST_FOR_THREADS and not self._buckets.first_class:
                threads = 1
            follow = partial(self._follow, task, memory, work.reach_between, route.handover)
            for values in side_by_side(follow, route.chunks, threads):
                work.values_between[route.handover] += values
        self._walk([task], memory, work, route.ascent)

    def _follow(
        self, task: Task, memory: Memory, reach: Singles, handover: slice, steps: Structs
    ) -> Singles:
        """The values that some of the next cards add."""
        with self._work() as work:
            work.reach_between[handover], work.values_between[handover] = reach[handover], 0
            self._walk([task], memory, work, steps)
            return work.values_between[handover].copy()

    def _walk(self, tasks: list[Task], memory: Memory, work: Work, steps: Structs) -> None:
        walk(
            steps,
            np.array(tasks, TASK),
            self._layout.betting,
            self._tables.boards,
            self._buckets,
            memory,
            work,
        )

    def _descent(self, dealt: Cards, group: int) -> Structs:
        streets, place = self._layout.streets, self._tables.place
        stops = [(place(dealt[:depth]), streets[depth].groups[0]) for depth in range(len(dealt))]
        stops.append((place(dealt), group))
        return np.array([(kind, *stop) for stop in stops for kind in (DEAL, DESCEND)], STEP)

    def _route(self, dealt: Cards, group: int) -> Route:
        streets, depth, board = self._layout.streets, len(dealt), self._tables.place(dealt)
        tours = [self._tour(child, depth + 1) for child in self._tables.children[board]]
        count = min(len(tours), max(self._tables.numbers // NUMBERS_IN_A_CHUNK, LEAST_CHUNKS))
        chunks = (
            tours[len(tours) * n // count : len(tours) * (n + 1) // count] for n in range(count)
        )
        return Route(
            self._descent(dealt, group),
            [np.array([step for tour in chunk for step in tour], STEP) for chunk in chunks],
            streets[depth + 1].handover if tours else slice(0),
            np.array([(SETTLE, board, group), (ASCEND, board, group)], STEP),
        )

    def _tour(self, board: int, depth: int) -> list[Step]:
        groups = self._layout.streets[depth].groups
        steps = [(DEAL, board, groups[0])]
        for group in groups:
            steps.append((DESCEND, board, group))
            if self._buckets.first_class:
                steps += [(CHECK_DOWN, board, group), *self._tours_of_classes(board)]
            steps.append((SETTLE, board, group))
            for child in self._tables.children[board]:
                steps += self._tour(child, depth + 1)
            steps.append((ASCEND, board, group))
        return [*steps, (COLLECT, board, groups[0])]

    def _tours_of_classes(self, turn: int) -> Iterator[Step]:
        if groups := self._layout.streets[-1].groups:
            first = self._buckets.first_class + (turn - 1) * CLASSES
            for board in range(first, first + CLASSES):
                yield GATHER, board, groups[0]
                for group in groups:
                    yield from ((kind, board, group) for kind in (DESCEND, SETTLE_BUCKETS, ASCEND))
                yield SCATTER, board, groups[0]

    @contextmanager
    def _work(self) -> Iterator[Work]:
        """Room that no other thread is using."""
        try:
            work = self._spare_work.get_nowait()
        except Empty:
            layout = self._layout
            between, columns = layout.streets[-1].handover.stop, layout.row_length + 1
            most_actions = int(layout.betting.nodes["actions"].max(initial=0))
            lengths = [layout.rows_end, between, between]
            lengths += [WIDTH * count for count in (columns, columns, len(DECK), most_actions)]
            lengths.append(WIDTH * between // layout.row_length)
            floats = (aligned_zeros(length, np.float32) for length in lengths)
            work = Work._make([*floats, np.zeros(layout.row_length, np.int64)])
        yield work
        self._spare_work.put(work)


def aligned_zeros(length: int, element: type[np.generic]) -> NDArray[Any]:
    """Zeros that start on a cache line."""
    room = np.zeros(length + CACHE_LINE, element)
    return room[-room.ctypes.data % CACHE_LINE // room.itemsize :][:length]
