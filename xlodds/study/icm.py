"""What stacks are worth in prizes, by the Independent Chip Model of Malmuth and Harville."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlodds import limits
from xlodds.arrays import Floats
from xlodds.containers import flat_list
from xlodds.display import MONEY, Column, Tabular, Use, numbered
from xlodds.errors import LimitError, UnreadableError
from xlodds.poker.amounts import checked_amount, checked_amounts
from xlodds.poker.busts import bust_prizes
from xlodds.study.icm_integral import icm_equities

MAX_STACKS = 1_000
MAX_PAID = 250
MAX_WORK = 5_000_000  # stacks × paid places × the outcomes that an all-in may have


@dataclass(frozen=True, repr=False)
class PrizeEquities(Tabular):
    """A value for each seat, and None for an empty one."""

    stacks: tuple[float | None, ...]
    equity: tuple[float | None, ...]

    COLUMNS = (
        numbered("Seat", "stacks"),
        Column("Stack", "stacks", MONEY, Use.LABEL),
        Column("Equity", "equity", MONEY),
    )


def icm(stacks: Sequence[float | None], prizes: Sequence[float | None]) -> PrizeEquities:
    """Each stack's share of `prizes`, which start at first place.

    Stacks of 0 share the last places, and None is an empty seat.

    >>> icm([5000, 3000, 2000], [50, 30, 20])
    Seat     Stack  Equity
    1     5,000.00   38.39
    2     3,000.00   32.75
    3     2,000.00   28.86
    """
    seats = checked_amounts("stack", stacks, "stacks")
    chips = np.array([stack for stack in seats if stack is not None])
    equities = iter(prize_equities(chips[None], chips, place_prizes(prizes, len(chips)))[0])
    return PrizeEquities(
        tuple(seats), tuple(None if stack is None else float(next(equities)) for stack in seats)
    )


def place_prizes(prizes: Sequence[float | None], players: int) -> Floats:
    """A prize for each place that is still to be decided. Later ones have been paid already."""
    limits.at_most(MAX_STACKS, players, "stacks")
    if not players:
        raise UnreadableError("There are no stacks: give each player's chips.")
    prizes = flat_list(prizes, "prizes")
    if all(prize is None for prize in prizes):
        raise UnreadableError("There are no prizes: give them from first place down.")
    amounts = [
        checked_amount(f"prize {place}", prize or 0) for place, prize in enumerate(prizes, 1)
    ]
    by_place = np.array((amounts + [0.0] * players)[:players])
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
