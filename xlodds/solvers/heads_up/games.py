"""Two heads-up games in which the only raise is all in."""

from dataclasses import dataclass
from fractions import Fraction

from xlodds.arrays import Floats
from xlodds.display import STARTING_HAND, Column, Tabular, Use, chart_text
from xlodds.errors import LimitError
from xlodds.poker.amounts import checked_amount
from xlodds.poker.hands import CLASS_SIZES, COMBOS
from xlodds.solvers.heads_up.equilibrium import MAX_STAKE, as_typed, solve


@dataclass(frozen=True, eq=False, repr=False)
class PushFold(Tabular):
    """How often each starting hand pushes and calls, 13 × 13, and the pusher's gain per hand."""

    push: Floats
    call: Floats
    value: float

    COLUMNS = (
        STARTING_HAND,
        Column("Push", "push"),
        Column("Call", "call"),
    )

    def __repr__(self) -> str:
        return _summary(self, f"{self.value:.6f} big blinds")


@dataclass(frozen=True, eq=False, repr=False)
class BlindGame(Tabular):
    """How often each starting hand bets and calls, 13 × 13, and Alice's gain per hand."""

    bet: Floats
    call: Floats
    value: float
    fraction: Fraction

    COLUMNS = (
        STARTING_HAND,
        Column("Bet", "bet"),
        Column("Call", "call"),
    )

    def __repr__(self) -> str:
        return _summary(self, f"{self.value:.6f} = {self.fraction}")


def push_fold(stack: float, ante: float = 0) -> PushFold:
    """The heads-up Nash equilibrium when the small blind may only push or fold.

    The blinds are 0.5 and 1. `stack` is the smaller stack before anything is posted, and each
    player posts `ante`; both are in big blinds.
    """
    if not checked_amount("stack", stack, MAX_STAKE):
        raise LimitError("stack must be more than 0 big blinds.")
    checked_amount("ante", ante, MAX_STAKE)
    stake = as_typed(stack)
    small, big = (min(blind + as_typed(ante), stake) for blind in (Fraction(1, 2), Fraction(1)))
    push, call, value = solve(small, big, stake)
    return PushFold(push, call, float(value))


def blind_game(bet: float) -> BlindGame:
    """The equilibrium when Bob posts 1, and Alice folds for nothing or raises to 1 + `bet`.

    >>> blind_game(2).fraction
    Fraction(63007785172571, 271956117382950)
    """
    checked_amount("bet", bet, MAX_STAKE)
    bets, calls, value = solve(Fraction(0), Fraction(1), 1 + as_typed(bet))
    return BlindGame(bets, calls, float(value), value)


def _summary(game: Tabular, value: str) -> str:
    charts = {column.title: column.of(game) for column in game.COLUMNS if Use.PRINT in column.use}
    texts = (
        f"{chart_text(f'{title} %', chart.reshape(13, 13))}\n"
        f"{(chart * CLASS_SIZES).sum() / len(COMBOS):.1%} of combinations"
        for title, chart in charts.items()
    )
    return "\n\n".join([*texts, f"Value: {value}"])
