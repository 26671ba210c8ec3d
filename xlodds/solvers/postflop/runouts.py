"""Every board that can follow the spot, and which hands and boards must play alike.

Two combos on a board are alike if they have the same weight, strength and locks, block alike hands
of the opponent's, and are alike on the boards before and after. Colour refinement finds them. It
covers suit isomorphism, and also suits that differ on the board but cannot matter. Nothing is lost
by solving alike combos as one hand, and rounding then cannot make them drift apart.

The quick method lists the boards only as far as the turn.
"""

from collections.abc import Sequence

import numpy as np

from xlodds.arrays import Bits, Floats, Integers, Strengths
from xlodds.engine.kernels.randomness import scrambled
from xlodds.engine.questions.hand_values import strengths
from xlodds.poker.cards import DECK, Cards
from xlodds.poker.hands import COMBO_CARDS, COMBO_MASKS, COMBOS, card_mask
from xlodds.poker.streets import RIVER, TURN
from xlodds.solvers.postflop.kernels.colours import refine
from xlodds.solvers.postflop.locks import LockedNode
from xlodds.solvers.postflop.spot import PostflopSpot

BOARDS_AT_ONCE = 64


class Runouts:
    """Arrays have a row for each board, street by street, and a column for each of `combos`."""

    def __init__(self, spot: PostflopSpot, locks: Sequence[LockedNode]) -> None:
        self.dealt: list[Cards] = [()]
        for cards in self.dealt:  # which grows as it is read
            if len(board := spot.board + cards) < (TURN if spot.is_quick else RIVER):
                self.dealt += [(*cards, card) for card in DECK if card not in board]
        self.number = {cards: number for number, cards in enumerate(self.dealt)}
        self.parents: Integers = np.array([self.number[each[:-1]] for each in self.dealt], np.int64)
        self.depths: Integers = np.array([len(cards) for cards in self.dealt], np.int64)

        oop, ip = (hands.combos for hands in spot.valued_ranges)
        self.combos = np.concatenate([oop, ip])
        self.columns = slice(0, len(oop)), slice(len(oop), len(self.combos))
        column_of = np.full((2, len(COMBOS)), -1, np.int64)
        column_of[0, oop], column_of[1, ip] = np.split(np.arange(len(self.combos)), [len(oop)])
        self.twins: Integers = np.concatenate([column_of[1, oop], column_of[0, ip]])
        """The opponent's column with the same two cards, or -1."""

        self.strengths = np.zeros((len(self.dealt), len(self.combos)), np.uint32)
        """On the rivers. Before them, every combo has 0."""
        boards = [spot.board + cards for cards in self.dealt[self.depths.argmax() :]]
        if spot.is_quick:
            self.river_strengths = self._after_turns(boards)
            """By turn, river and column, for the quick method. A blocked combo has 0."""
        else:
            self.strengths[self.depths.argmax() :] = self._scored(boards)
        self.colours, board_colours = self._refined(self._first_colours(spot, locks))
        _, firsts, kinds, counts = np.unique_all(board_colours)
        self.solved_as: Integers = firsts[kinds]
        """The first board that is alike, which stands for this one."""
        self.solved: Integers = np.sort(firsts)
        unseen = np.where(self.depths, len(DECK) - 4 - (len(spot.board) + self.depths - 1), 1)
        self.chances: Floats = counts[kinds] / counts[kinds][self.parents] / unseen
        """Of a board like this one, given its parent and both players' hands."""
        self.hand_counts = np.column_stack(
            [_distinct(self.colours[:, columns]) for columns in self.columns]
        )

    def _scored(self, rivers: Sequence[Cards]) -> Strengths:
        scores = np.empty((len(rivers), len(self.combos)), np.uint32)
        hands = COMBO_CARDS[self.combos]
        for start in range(0, len(rivers), BOARDS_AT_ONCE):
            boards = np.array(rivers[some := slice(start, start + BOARDS_AT_ONCE)], np.uint8)
            scored = strengths(np.tile(hands, (len(boards), 1)), boards.repeat(len(hands), axis=0))
            scores[some] = scored.reshape(len(boards), -1)
        return scores

    def _after_turns(self, turns: Sequence[Cards]) -> Strengths:
        """Two cards make the same board in either order, so each pair is scored once."""
        first, second = (each.tolist() for each in np.triu_indices(len(turns), 1))
        rivers = [turns[one] + turns[other][-1:] for one, other in zip(first, second, strict=True)]
        blockers = np.array([card_mask(board) for board in rivers])
        scores = self._scored(rivers) * (blockers[:, None] & COMBO_MASKS[self.combos] == 0)
        board_of = np.zeros((len(turns), len(turns)), np.int64)
        board_of[first, second] = board_of[second, first] = range(len(rivers))
        return np.asarray(scores[board_of[~np.eye(len(turns), dtype=bool)].reshape(len(turns), -1)])

    def _first_colours(self, spot: PostflopSpot, locks: Sequence[LockedNode]) -> Bits:
        weights = np.concatenate([hands.weights[hands.combos] for hands in spot.valued_ranges])
        weights[self.columns[1]] *= -1  # so that the players' hands are never alike
        own = _hashed(weights.view(np.uint64))
        if spot.entry:
            columns = self.columns[spot.entry.player]
            for each in spot.entry.arriving.weights, np.array(spot.entry.outside):
                own[columns] = _hashed(own[columns] + each[self.combos[columns]].view(np.uint64))
        colours: Bits = _hashed(own + self.strengths)
        if spot.is_quick:  # a turn's colours take in those of its rivers
            for row, rivers in zip(colours[1:], self.river_strengths, strict=True):
                later = _hashed(own + rivers) * (rivers > 0)
                row += _hashed(later + later.sum(axis=1, keepdims=True)).sum(axis=0)
        nodes = {lock.point.node: np.uint64(number) for number, lock in enumerate(locks)}
        for point, frequencies, quota in locks:
            row, columns = colours[self.number[point.dealt]], self.columns[point.node.player]
            row[columns] = _hashed(row[columns] + nodes[point.node])
            for each in [*frequencies, quota.turns] if quota else frequencies:
                row[columns] = _hashed(row[columns] + each[self.combos[columns]].view(np.uint64))
        blockers = np.array([card_mask(cards) for cards in self.dealt])
        colours[blockers[:, None] & COMBO_MASKS[self.combos] != 0] = 0
        return colours

    def _refined(self, colours: Bits) -> tuple[Bits, Bits]:
        """Refine until a round splits nothing."""
        spare, board_colours = np.empty_like(colours), np.zeros(len(colours), np.uint64)
        cards, card_sums = COMBO_CARDS[self.combos], np.empty((2, len(DECK)), np.uint64)
        first_of_ip, kinds = self.columns[1].start, None
        while True:
            refine(
                colours,
                spare,
                board_colours,
                self.parents,
                cards,
                self.twins,
                first_of_ip,
                card_sums,
            )
            colours, spare, before = spare, colours, kinds
            kinds = _distinct(colours).sum(), _distinct(board_colours[None]).sum()
            if kinds == before:
                return colours, board_colours


def _hashed(bits: Bits) -> Bits:
    return np.asarray(scrambled(bits))  # type: ignore[arg-type]


def _distinct(colours: Bits) -> Integers:
    """How many colours each row has, not counting 0."""
    ordered = np.sort(colours, axis=1)
    return np.asarray((ordered[:, 1:] != ordered[:, :-1]).sum(axis=1) + (ordered[:, 0] != 0))
