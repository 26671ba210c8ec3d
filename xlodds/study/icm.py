"""What stacks are worth in prizes, by the Independent Chip Model of Malmuth and Harville."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xlodds import limits
from xlodds.arrays import Floats
from xlodds.display import MONEY, Column, Tabular, Use, numbered
from xlodds.errors import LimitError, UnreadableError
from xlodds.poker.busts import bust_prizes
from xlodds.poker.prizes import PrizesLike, read_prizes
from xlodds.poker.stacks import MAX_STACKS, Others, Stacks, read_stacks
from xlodds.study.icm_integral import icm_equities, icm_equities_beside

MAX_PAID = 250
MAX_IN_MATRIX = 30  # its work grows as the fourth power
MAX_WORK = 5_000_000  # stacks × paid places × the outcomes that an all-in may have
_NOISE = 1e-11  # of the first prize: a smaller gain is too near the rounding to divide by


class Field(NamedTuple):
    """The stacks at one table and at the others, and a prize for each of those players."""

    stacks: tuple[float, ...]
    others: tuple[float, ...]
    prizes: tuple[float, ...]

    def equities(self, after: Floats) -> Floats:
        """For each row of this table's stacks after a hand."""
        before, others, prizes = map(np.array, self)
        if not len(others):
            return prize_equities(after, before, prizes)
        on_busting = bust_prizes(before, after == 0, prizes[len(others) :])
        return on_busting + icm_equities_beside(after, others, prizes)

    def chop(self) -> Floats:
        chips, prizes = np.array(self.stacks + self.others), np.array(self.prizes)
        shares, playing = bust_prizes(chips, chips[None] == 0, prizes)[0], chips > 0
        if len(left := prizes[: playing.sum()]):
            shares[playing] = left.min() + (left - left.min()).sum() * chips[playing] / chips.sum()
        return np.asarray(shares[: len(self.stacks)])

    def bubble_factors(self) -> Floats:
        chips, players = np.array(self.stacks), len(self.stacks)
        if players > MAX_IN_MATRIX:
            raise LimitError(
                f"Bubble factors are for up to {MAX_IN_MATRIX} stacks: "
                "give one table's as the stacks, and the rest as others."
            )
        winners, losers = np.nonzero(np.outer(chips > 0, chips > 0) & ~np.eye(players, dtype=bool))
        all_ins, stakes = np.arange(len(winners)), np.minimum(chips[winners], chips[losers])
        after = np.tile(chips, (len(all_ins) + 1, 1))  # the last row is for no all-in
        after[all_ins, winners] += stakes
        after[all_ins, losers] -= stakes
        equities = self.equities(after)
        gained, lost, factors = np.full((3, players, players), np.nan)
        gained[winners, losers] = (equities - equities[-1])[all_ins, winners]
        lost[losers, winners] = (equities[-1] - equities)[all_ins, losers]
        np.divide(lost, gained, out=factors, where=gained > _NOISE * max(self.prizes))
        return np.asarray(factors)


@dataclass(frozen=True, repr=False)
class PrizeEquities(Tabular):
    """A value for each seat, and None for an empty one."""

    stacks: tuple[float | None, ...]
    equity: tuple[float | None, ...]
    _field: Field

    COLUMNS = (
        numbered("Seat", "stacks"),
        Column("Stack", "stacks", MONEY, Use.LABEL),
        Column("Equity", "equity", MONEY),
    )

    @property
    def chop(self) -> tuple[float | None, ...]:
        """A chip chop: the least prize that is left for each player, and the rest by chips."""
        return _by_seat(self.stacks, self._field.chop())

    @cached_property
    def bubble_factors(self) -> Floats:
        """For a row's seat all in against a column's, the equity lost by losing ÷ that gained by
        winning. It is NaN where there is no such all-in, or nothing to gain by it."""
        limits.at_most(MAX_STACKS, len(self.stacks), "seats")
        taken = [stack is not None for stack in self.stacks]
        factors = np.full((len(taken), len(taken)), np.nan)
        factors[np.ix_(taken, taken)] = self._field.bubble_factors()
        return factors

    @property
    def risk_premiums(self) -> Floats:
        """The equity that such an all-in needs, beyond the half that it would need in chips."""
        return self.bubble_factors / (1 + self.bubble_factors) - 0.5


def icm(stacks: Stacks, prizes: PrizesLike, others: Others = None) -> PrizeEquities:
    """Each stack's share of `prizes`, which are amounts from first place down, or rows of places
    and amounts. The result also has a `chop`, `bubble_factors` and `risk_premiums`.

    Stacks of 0 share the last places, and None is an empty seat. `others` holds the stacks at other
    tables, where "18x25" is 18 stacks of 25.

    >>> icm([5000, 3000, 2000], [50, 30, 20])
    Seat     Stack  Equity
    1     5,000.00   38.39
    2     3,000.00   32.75
    3     2,000.00   28.86
    """
    seats, elsewhere = read_stacks(stacks, others)
    if not (chips := tuple(stack for stack in seats if stack is not None)):
        raise UnreadableError("There are no stacks: give each player's chips.")
    field = Field(chips, elsewhere, tuple(place_prizes(prizes, len(chips + elsewhere)).tolist()))
    return PrizeEquities(tuple(seats), _by_seat(seats, field.equities(np.array([chips]))[0]), field)


def _by_seat(seats: Iterable[float | None], values: Floats) -> tuple[float | None, ...]:
    each = iter(values.tolist())
    return tuple(None if stack is None else next(each) for stack in seats)


def place_prizes(prizes: PrizesLike, players: int) -> Floats:
    """A prize for each place that is still to be decided. Later ones have been paid already."""
    limits.at_most(MAX_STACKS, players, "stacks")
    if not (amounts := read_prizes(prizes)):
        raise UnreadableError("There are no prizes: give them from first place down.")
    by_place = np.array((amounts + (0.0,) * players)[:players])
    limits.at_most(MAX_PAID, len(np.trim_zeros(by_place, "b")), "paid places")
    return by_place


def prize_equities(stacks: Floats, stacks_before: Floats, prizes: Floats) -> Floats:
    """The equities for each row of `stacks`, in which a busted player has 0."""
    busted = stacks == 0
    survivors = np.count_nonzero(~busted, axis=1)
    equities = np.zeros(stacks.shape)
    for count in np.unique(survivors[survivors > 0]).tolist():
        chosen = ~busted & (survivors == count)[:, None]
        equities[chosen] = icm_equities(stacks[chosen].reshape(-1, count), prizes[:count]).ravel()
    return np.where(busted, bust_prizes(stacks_before, busted, prizes), equities)


class Outcomes:
    """`prize_equities` for up to `most` outcomes of one hand, cached by the stacks."""

    def __init__(self, stacks_before: Floats, prizes: Floats, most: int) -> None:
        if most * len(stacks_before) * len(np.trim_zeros(prizes, "b")) > MAX_WORK:
            raise LimitError(
                "This all-in has too many outcomes for so large a field: "
                "give fewer stacks, prizes, players all in or trials."
            )
        self.stacks_before, self.prizes = stacks_before, prizes
        self.known: dict[bytes, Floats] = {}
        self.lock = threading.Lock()

    def equities(self, stacks: Floats) -> Floats:
        keys = [row.tobytes() for row in stacks]
        with self.lock:
            new = {key: row for row, key in enumerate(keys) if key not in self.known}
            found = prize_equities(stacks[list(new.values())], self.stacks_before, self.prizes)
            self.known.update(zip(new, found, strict=True))
        return np.reshape([self.known[key] for key in keys], stacks.shape)
