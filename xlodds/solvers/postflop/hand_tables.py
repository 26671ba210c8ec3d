"""The kernels' tables of each board's hands, in order of strength."""

from collections.abc import Sequence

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
        weights: Sequence[Floats],
        locks: Sequence[LockedNode],
        stored: Integers,
    ) -> None:
        self._runouts, self._row_length, solved = runouts, layout.row_length, runouts.solved
        self._places: Integers = np.searchsorted(solved, runouts.solved_as)
        self.numbers = int(stored.sum())
        self.children: list[list[int]] = [[] for _ in solved]
        for place, parent in enumerate(self._places[runouts.parents[solved[1:]]].tolist(), 1):
            self.children[parent].append(place)

        # For each board and column, the combo's hand. Alike boards number their hands alike.
        self._hand_of = np.empty(runouts.colours.shape, np.int16)
        orders = [self._number_hands(columns) for columns in runouts.columns]
        hands = np.zeros((len(solved), 2, layout.row_length + 1), HAND)
        combos = np.zeros((len(solved), 2, max(order.shape[1] for order in orders) + 1), COMBO)
        hands["strength"] = combos["strength"] = LAST
        for player, order in enumerate(orders):
            self._list_hands(order, hands[:, player], combos[:, player])

        locks = sorted(locks, key=lambda lock: runouts.number[lock.point.dealt])
        locked_boards = [runouts.number[lock.point.dealt] for lock in locks]
        tables = [np.zeros(0, np.float32), *map(self._lock_table, locks)]
        listed = np.zeros(len(locks), LOCK)
        listed["node"] = [layout.number[lock.point.node] for lock in locks]
        listed["start"] = np.cumsum([len(table) for table in tables])[:-1]

        boards = np.zeros(len(solved), BOARD)
        boards["hands"] = runouts.hand_counts[solved]
        boards["start"] = stored.cumsum().reshape(-1, 2) - stored
        boards["locks"] = np.searchsorted(locked_boards, solved[:, None] + [0, 1])
        reach = np.array([self._as_row(each, (), player) for player, each in enumerate(weights)])
        self.boards = Boards(boards, hands, combos, reach, listed, np.concatenate(tables))

    def place(self, dealt: Cards) -> int:
        """That of the board which stands for this one."""
        return int(self._places[self._runouts.number[dealt]])

    def by_combo(self, row: Singles, dealt: Cards, player: int) -> Floats:
        """A row of a player's hands, as a number for each of the 1,326 combos."""
        combos, hands = self._live(dealt, player)
        numbers = np.zeros(len(COMBOS))
        numbers[combos] = row[hands]
        return numbers

    def _as_row(self, numbers: Floats, dealt: Cards, player: int) -> Singles:
        combos, hands = self._live(dealt, player)
        row = np.zeros(self._row_length, np.float32)
        row[hands] = numbers[combos]
        return row

    def _live(self, dealt: Cards, player: int) -> tuple[Integers, Integers]:
        columns = self._runouts.columns[player]
        hands = self._hand_of[self._runouts.number[dealt], columns].astype(np.int64)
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
        self._hand_of[:, columns][boards, order] = np.where(ordered, hands, BLOCKED)
        return np.asarray(order[self._runouts.solved] + columns.start)

    def _list_hands(self, order: Integers, hand_table: Structs, combo_table: Structs) -> None:
        runouts, hand_of = self._runouts, self._hand_of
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
        hands["twin"] = WIDTH * np.where(twin < 0, self._row_length, hand_of[board, twin])
        hands["parent"] = WIDTH * parent
        sizes = np.zeros(hand_table.shape, np.int16)
        sizes[place, hand] = np.diff(firsts, append=len(combos))
        parent_sizes = sizes[self._places[runouts.parents[board]], parent]
        hands["share"] = runouts.chances[board] * sizes[place, hand] / parent_sizes
        hand_table[place, hand] = hands

    def _lock_table(self, lock: LockedNode) -> Singles:
        dealt, player = lock.point.dealt, lock.point.node.player
        rows = [
            self._as_row(each, dealt, player)
            for each in np.vstack([~lock.locked, lock.frequencies])
        ]
        return np.reshape(rows, (len(rows), -1, WIDTH)).swapaxes(0, 1).ravel()
