"""The price of a call, and what calling or shoving gains over folding."""

from dataclasses import dataclass
from numbers import Real
from typing import Unpack

import numpy as np

from xlodds.display import METHOD, MONEY, STDERR, TRIALS, Column, Sampled, Use
from xlodds.engine.questions.odds import odds_of
from xlodds.engine.settings import Options, Settings
from xlodds.engine.table import Table
from xlodds.errors import ImpossibleDealError, LimitError
from xlodds.poker.amounts import checked_amount
from xlodds.poker.cards import CardsLike
from xlodds.poker.hands import COMBO_MASKS
from xlodds.poker.ranges import Range, RangeLike, read_range


@dataclass(frozen=True, repr=False)
class Shove(Sampled):
    """The chips gained over folding, the chance of a fold, and hero's equity if ever called."""

    gain: float
    fold: float
    equity: float | None
    stderr: float = 0.0
    exact: bool = True
    trials: int = 0

    COLUMNS = (
        Column("Gain", "gain", MONEY),
        Column("Fold", "fold", ".2%", Use.PRINT | Use.DETAIL),
        Column("Equity when called", "equity", ".2%", Use.PRINT | Use.DETAIL),
        STDERR,
        TRIALS,
        METHOD,
    )


def pot_odds(pot: float, to_call: float) -> float:
    """The equity at which a call breaks even. `pot` includes the bet faced.

    >>> pot_odds(150, 50)
    0.25
    """
    pot, to_call = checked_amount("pot", pot), checked_amount("to_call", to_call)
    return to_call / (pot + to_call) if to_call else 0.0


def call_ev(equity: float, pot: float, to_call: float) -> float:
    """The chips gained by calling rather than folding. `pot` includes the bet faced.

    >>> call_ev(0.375, 150, 50)
    25.0
    """
    if isinstance(equity, Real) and not 0 <= equity <= 1:
        raise LimitError(f"equity must be from 0 to 1, not {equity:g}: a half is 0.5 or 50%.")
    pot, to_call = checked_amount("pot", pot), checked_amount("to_call", to_call)
    return checked_amount("equity", equity, 1) * (pot + to_call) - to_call


def shove_ev(
    hero: RangeLike,
    villain_range: RangeLike,
    calling_range: RangeLike,
    pot: float,
    shove: float,
    board: CardsLike = (),
    bet_faced: float = 0,
    **options: Unpack[Options],
) -> Shove:
    """The chips gained by putting in `shove` more rather than folding. `pot` includes `bet_faced`.

    The villain calls with the hands that are in both `calling_range` and `villain_range`, each at
    the smaller of its two weights. A shove equal to `bet_faced` is a call, so nobody folds to it.
    """
    pot, shove = checked_amount("pot", pot), checked_amount("shove", shove)
    bet_faced = checked_amount("bet_faced", bet_faced)
    for name, amount in {"pot": pot, "shove": shove}.items():
        if amount < bet_faced:
            raise LimitError(f"{name} includes bet_faced, but {amount:g} is under {bet_faced:g}.")
    table, settings = Table.read([hero, villain_range], board), Settings(**options)
    held, villain = table.ranges
    callers = Range(np.minimum(villain.weights, read_range(calling_range).weights))
    if shove == bet_faced:
        callers = villain
    if not (deals := _deal_weight(held, villain)):
        raise ImpossibleDealError("Hero and the villain cannot both be dealt in: they share cards.")
    called = _deal_weight(held, callers) / deals
    if not called:
        return Shove(pot, 1.0, None)
    found = odds_of(Table.of([held, callers], table.board), settings)
    final_pot = pot + 2 * shove - bet_faced
    gain = (1 - called) * pot + called * (found.equity[0] * final_pot - shove)
    stderr = called * found.stderr[0] * final_pot
    return Shove(gain, 1 - called, found.equity[0], stderr, found.exact, found.trials)


def _deal_weight(first: Range, second: Range) -> float:
    """The weight of all the ways to deal a hand from each range."""
    apart = COMBO_MASKS[first.combos, None] & COMBO_MASKS[second.combos] == 0
    met = (apart * second.weights[second.combos]).sum(axis=1)
    return float((met * first.weights[first.combos]).sum())
