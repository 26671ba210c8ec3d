"""Node locking: frequencies that the user fixes for some hands, or for a share of a range."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.engine.questions.breakdown import by_combo
from xlodds.engine.settings import Settings
from xlodds.engine.table import Table
from xlodds.errors import ImpossibleDealError, UnreadableError, blaming, quoted
from xlodds.poker.cards import DECK, Cards, cards_text
from xlodds.poker.hands import COMBOS
from xlodds.poker.ranges import Range, read_range
from xlodds.solvers.postflop.lines import ANY_CARD, Path, Point
from xlodds.solvers.postflop.sizes import PLAYERS
from xlodds.solvers.postflop.spot import Lock, PostflopSpot
from xlodds.solvers.postflop.tree import Tree
from xlodds.study.filters import read_filter
from xlodds.study.hand_classes import classify

TOLERANCE = 1e-4  # on a sum of frequencies


class Quota(NamedTuple):
    """A move's share of the range that arrives. The combos with the lowest turns take it first."""

    move: int
    share: float
    turns: Floats

    def frequencies(self, chances: Floats) -> Floats:
        """By combo, given how often each is held. Combos with the same turn mix alike."""
        _, tier = np.unique(self.turns, return_inverse=True)
        sizes = np.bincount(tier, chances)
        wanted = self.share * sizes.sum() - (np.cumsum(sizes) - sizes)
        taken = np.divide(wanted, sizes, out=np.sign(wanted), where=sizes > 0)
        return np.asarray(np.clip(taken, 0, 1)[tier])


class LockedNode(NamedTuple):
    """Whatever share of a combo's play is not in `frequencies` is free, but for a quota's move."""

    point: Point
    frequencies: Floats  # by move and combo
    quota: Quota | None = None

    def filled(self, chances: Floats) -> "LockedNode":
        """With its quota met, from a range that is held so often."""
        frequencies = np.zeros(self.frequencies.shape)
        if self.quota:
            frequencies[self.quota.move] = self.quota.frequencies(chances)
        return self._replace(frequencies=frequencies)


def locked_nodes(spot: PostflopSpot, tree: Tree, must_fit: Sequence[int] = ()) -> list[LockedNode]:
    """A node comes after any on the way to it. The locks at `must_fit` must find some hands."""
    rows: dict[Path, tuple[Point, list[tuple[Lock, Floats]]]] = {}
    for number, lock in enumerate(spot.locks, 1):
        with blaming(f"Lock {number}"):
            found = [(at, _weights(spot, at, lock)) for at in _points(spot, Point(tree.root), lock)]
            if number - 1 in must_fit and found and not any(weights.any() for _, weights in found):
                point = found[0][0]
                raise UnreadableError(
                    f"{PLAYERS[point.node.player]} is to act, and has no hand in "
                    f"{quoted(lock.hands or 'random')} on {cards_text(spot.board + point.dealt)}."
                )
        for point, weights in found:
            if weights.any():
                rows.setdefault(point.path, (point, []))[1].append((lock, weights))
    return [_locked(spot, *rows[path]) for path in sorted(rows, key=len)]


def treat_suits_alike(spot: PostflopSpot) -> bool:
    """Whether no lock names a card in its line, or suits in its hands."""
    for lock in spot.locks:
        point = reduce(Point.after, lock.path, Point(spot.tree.root))
        if set(point.dealt) - {ANY_CARD}:
            return False
        with suppress(UnreadableError):  # a filter names no suits
            hands = read_range(lock.hands or "random")
            if not np.allclose(Range.of_grid(hands.grid()).weights, hands.weights):
                return False
    return True


def _points(spot: PostflopSpot, point: Point, lock: Lock) -> Iterator[Point]:
    """One for each card that a star in the lock's line may be."""
    if len(point.path) == len(lock.path):
        yield point
        return
    steps: Sequence[int] = [lock.path[len(point.path)]]
    if point.node.kind == "next card":
        cards = DECK if steps == [ANY_CARD] else steps
        steps = [card for card in cards if card not in spot.board + point.dealt]
    for step in steps:
        yield from _points(spot, point.after(step), lock)


def _locked(spot: PostflopSpot, point: Point, rows: list[tuple[Lock, Floats]]) -> LockedNode:
    """A row that names a card overrides those that have a star for it."""
    fewest_stars = min(lock.path.count(ANY_CARD) for lock, _ in rows)
    rows = [row for row in rows if row[0].path.count(ANY_CARD) == fewest_stars]
    moves, (first, held) = point.node.moves, rows[0]
    frequencies = np.zeros((len(moves), len(COMBOS)))
    if len(rows) == 1 and first.hands is None and first.frequency < 1 and len(moves) > 1:
        equities = _equities(spot, point)
        turns = equities if moves[first.move].verb in ("fold", "check") else -equities
        return LockedNode(point, frequencies, Quota(first.move, first.frequency, turns)).filled(
            held
        )

    locked = np.zeros(len(COMBOS), np.bool_)
    for lock, weights in rows:
        locked |= weights > 0
        frequencies[lock.move] += lock.frequency * weights
    totals = frequencies.sum(axis=0)
    if len(wrong := np.flatnonzero(locked & (abs(totals - 1) > TOLERANCE))):
        hand, total = cards_text(COMBOS[wrong[-1]]), totals[wrong[-1]]
        raise UnreadableError(
            f"{point.where} the locked frequencies of {hand} add up to {100 * total:g}%, "
            "not 100%: give a Lock row for each action that it takes. A lock on a share of the "
            "range must be the only one at its point."
        )
    frequencies[:, locked] /= totals[locked]
    return LockedNode(point, frequencies)


def _equities(spot: PostflopSpot, point: Point) -> Floats:
    """Against any two cards, so that a hand's place is the same whatever the ranges."""
    hands = spot.ranges[point.node.player]
    try:
        table = Table.read([Range(np.sign(hands.weights)), "random"], spot.board + point.dealt)
    except ImpossibleDealError:
        return np.zeros(len(COMBOS))
    return np.nan_to_num(by_combo(table, Settings("exact")).equity).round(9)


def _weights(spot: PostflopSpot, point: Point, lock: Lock) -> Floats:
    board, hands = spot.board + point.dealt, lock.hands or "random"
    named = hands.weights if isinstance(hands, Range) else _range_or_filter(hands, board)
    return np.asarray(named * (spot.ranges[point.node.player].without(board).weights > 0))


def _range_or_filter(text: str, board: Cards) -> Floats:
    try:
        return read_range(text).weights
    except UnreadableError as as_range:
        try:
            return read_filter(text).kept(classify(board))
        except UnreadableError as as_filter:
            raise UnreadableError(f"As a range: {as_range} As hand classes: {as_filter}") from None
