"""The kernels' tables of each board's hands, in order of strength."""

from collections.abc import Sequence
from copy import copy

import numpy as np

from xlodds.arrays import Floats, Integers, Singles
from xlodds.poker.cards import Cards
from xlodds.poker.hands import COMBO_CARDS, COMBOS
from xlodds.solvers.postflop.kernels.sixteens import WIDTH
from xlodds.solvers.postflop.kernels.structs import BOARD, COMBO, HAND, LAST, LOCK, Boards, Structs
from xlodds.solvers.postflop.layout import Layout
from xlodds.solvers.postflop.locks import LockedNode
from xlodds.solvers.postflop.runouts import Runouts

BLOCKED = -1


class HandTables:
    """They hold only the boards that are solved. A board's *place* is its index among those."""

    def __init__(
        self,
        runouts: Runouts,
        layout: Layout,
        locks: Sequence[LockedNode],
        stored: Integers,
    ) -> None:
        """`stored` has a row for each solved board, and then for any class of rivers."""
        self._runouts, self._layout, solved = runouts, layout, runouts.solved
        self._places: Integers = np.searchsorted(solved, runouts.solved_as)
        self.numbers = int(stored.sum())
        self.children: list[list[int]] = [[] for _ in solved]
        for place, parent in enumerate(self._places[runouts.parents[solved[1:]]].tolist(), 1):
            self.children[parent].append(place)

        # For each board and column, the combo's hand. Alike boards number their hands alike.
        self.hand_of = np.empty(runouts.colours.shape, np.int16)
        orders = [self._number_hands(columns) for columns in runouts.columns]
        hands = np.zeros((len(solved), 2, layout.row_length + 1), HAND)
        combos = np.zeros((len(solved), 2, max(order.shape[1] for order in orders) + 1), COMBO)
        hands["strength"] = combos["strength"] = LAST
        for player, order in enumerate(orders):
            self._list_hands(order, hands[:, player], combos[:, player])

        boards = np.zeros(len(stored), BOARD)
        boards["hands"] = WIDTH
        boards["hands"][: len(solved)] = runouts.hand_counts[solved]
        boards["start"] = stored.cumsum().reshape(-1, 2) - stored
        self.boards = Boards(boards, hands, combos, np.zeros(0, LOCK))
        self._list_locks([lock for lock in locks if runouts.number[lock.point.dealt] in solved])

    def with_lock(self, lock: LockedNode) -> "HandTables":
        """A copy with one more, which overrides any other at its point."""
        tables = copy(self)
        tables._list_locks([*self.locks, lock])
        return tables

    def _list_locks(self, locks: list[LockedNode]) -> None:
        self.locks = locks
        """In the order of their tables."""
        rows = np.cumsum([0, *(2 * len(lock.frequencies) + 1 for lock in locks)])
        self._lock_ends = rows * self._layout.row_length
        places = np.array([self.place(lock.point.dealt) for lock in locks], np.int64)
        listed = np.zeros(len(places), LOCK)
        listed["node"] = [self._layout.number[lock.point.node] for lock in locks]
        listed["start"] = self._lock_ends[:-1]
        boards = self.boards.boards.copy()
        boards["locks"] = np.searchsorted(np.sort(places), np.arange(len(boards))[:, None] + [0, 1])
        self.boards = self.boards._replace(boards=boards, locks=listed[places.argsort(stable=True)])

    def lock_tables(self, lifted: bool = False) -> Singles:
        """With `lifted`, they leave every hand free."""
        tables = np.zeros(self._lock_ends[-1], np.float32)
        for number, lock in enumerate(self.locks):
            self.write_lock(
                tables, number, LockedNode(lock.point, 0 * lock.frequencies) if lifted else lock
            )
        return tables

    def write_lock(self, tables: Singles, number: int, lock: LockedNode) -> None:
        point, frequencies, quota = lock
        allowed = np.ones(frequencies.shape)
        if quota:
            allowed[quota.move] = 0
        by_combo = [(1 - frequencies.sum(axis=0)).round(12), *frequencies, *allowed]
        rows = np.array([self.as_row(each, point.dealt, point.node.player) for each in by_combo])
        rows[-len(allowed) :] = allowed[:, :1]  # the empty lanes need a choice too
        table = rows.reshape(len(rows), -1, WIDTH).swapaxes(0, 1).ravel()
        tables[self._lock_ends[number] : self._lock_ends[number + 1]] = table

    def place(self, dealt: Cards) -> int:
        """That of the board which stands for this one."""
        return int(self._places[self._runouts.number[dealt]])

    def by_combo(self, row: Singles, dealt: Cards, player: int) -> Floats:
        """A row of a player's hands, as a number for each of the 1,326 combos."""
        combos, hands = self._live(dealt, player)
        numbers = np.zeros(len(COMBOS))
        numbers[combos] = row[hands]
        return numbers

    def as_row(self, numbers: Floats, dealt: Cards, player: int) -> Singles:
        combos, hands = self._live(dealt, player)
        row = np.zeros(self._layout.row_length, np.float32)
        row[hands] = numbers[combos]
        return row

    def _live(self, dealt: Cards, player: int) -> tuple[Integers, Integers]:
        columns = self._runouts.columns[player]
        hands = self.hand_of[self._runouts.number[dealt], columns].astype(np.int64)
        return self._runouts.combos[columns][hands != BLOCKED], hands[hands != BLOCKED]

    def _number_hands(self, columns: slice) -> Integers:
        """Gives each solved board's columns from the weakest combo up, and then those blocked."""
        colours = self._runouts.colours[:, columns]
        strengths = np.where(colours, self._runouts.strengths[:, columns], LAST).astype(np.uint64)
        boards = np.arange(len(colours))[:, None]
        by_colour = colours.argsort(axis=1, stable=True)
        keys = strengths[boards, by_colour] << 32 | np.arange(colours.shape[1], dtype=np.uint64)
        order = by_colour[boards, np.sort(keys, axis=1).astype(np.uint32)]
        ordered = colours[boards, order]
        hands = np.cumsum(np.diff(ordered, prepend=ordered[:, :1]) != 0, axis=1, dtype=np.int16)
        self.hand_of[:, columns][boards, order] = np.where(ordered, hands, BLOCKED)
        return np.asarray(order[self._runouts.solved] + columns.start)

    def _list_hands(self, order: Integers, hand_table: Structs, combo_table: Structs) -> None:
        runouts, hand_of = self._runouts, self.hand_of
        place, turn = np.nonzero(hand_of[runouts.solved[:, None], order] != BLOCKED)
        board, column = runouts.solved[place], order[place, turn]
        hand = hand_of[board, column]
        combos = np.zeros(len(hand), COMBO)
        combos["strength"], combos["hand"] = runouts.strengths[board, column], WIDTH * hand
        cards = WIDTH * COMBO_CARDS.astype(np.uint16)
        combos["first"], combos["second"] = cards[runouts.combos[column]].T
        combo_table[place, turn] = combos

        # Each hand is listed as its first combo.
        firsts = np.flatnonzero((turn == 0) | (np.diff(hand, prepend=0) != 0))
        place, board, column, hand = place[firsts], board[firsts], column[firsts], hand[firsts]
        hands = np.zeros(len(hand), HAND)
        for name in "strength", "first", "second":
            hands[name] = combos[name][firsts]
        twin, parent = runouts.twins[column], hand_of[runouts.parents[board], column]
        hands["twin"] = WIDTH * np.where(twin < 0, self._layout.row_length, hand_of[board, twin])
        hands["parent"] = WIDTH * parent
        sizes = np.zeros(hand_table.shape, np.int16)
        sizes[place, hand] = np.diff(firsts, append=len(combos))
        parent_sizes = sizes[self._places[runouts.parents[board]], parent]
        hands["share"] = runouts.chances[board] * sizes[place, hand] / parent_sizes
        hand_table[place, hand] = hands
