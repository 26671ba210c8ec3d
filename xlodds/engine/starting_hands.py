"""The 169 starting hands: against each other, and against random hands."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from xlodds import limits, progress
from xlodds.display import method_text, text_table
from xlodds.engine.breakdown import by_combo
from xlodds.engine.kernels.arrays import Floats
from xlodds.engine.odds import equity
from xlodds.engine.preflop import LEADERS, class_counts
from xlodds.engine.settings import Method, Settings
from xlodds.engine.table import Table
from xlodds.errors import UnreadableError, quoted
from xlodds.poker.hands import CLASS_NAMES, CLASS_OF_COMBO, CLASS_SIZES, COMBOS
from xlodds.poker.range_reader import RangeLike, read_range
from xlodds.poker.ranges import RANDOM, Range

TRIALS_PER_HAND = 1_000_000


@dataclass(frozen=True, repr=False)
class Matchup:
    win: Fraction
    tie: Fraction
    loss: Fraction

    @property
    def equity(self) -> Fraction:
        return self.win + self.tie / 2

    def __repr__(self) -> str:
        outcomes = {"Win": self.win, "Tie": self.tie, "Loss": self.loss}
        rows = [(name, f"{float(chance):.4%}", chance) for name, chance in outcomes.items()]
        return text_table(["", "Probability", "Fraction"], rows)


class RankedHand(NamedTuple):
    hand: str
    equity: float
    combos: int
    cumulative_share: float
    stderr: float


@dataclass(frozen=True, repr=False)
class StartingHands:
    rows: tuple[RankedHand, ...]  # best first
    trials: int  # for each hand; 0 where exact

    @property
    def exact(self) -> bool:
        return not self.trials

    def __repr__(self) -> str:
        rows = [
            (r.hand, f"{r.equity:.3%}", r.combos, f"{r.cumulative_share:.1%}") for r in self.rows
        ]
        table = text_table(["Hand", "Equity", "Combos", "Cumulative"], rows)
        return f"{table}\n{method_text(self.trials)}{'' if self.exact else ' each'}"


def matchup(first: RangeLike, second: RangeLike) -> Matchup:
    """The exact odds of one starting hand against another, all in before the flop.

    >>> matchup("22", "22").win
    Fraction(8917, 428076)
    """
    pair = _starting_hand(first), _starting_hand(second)
    counts = [int(outcome[pair]) for outcome in class_counts()]
    return Matchup(*(Fraction(count, sum(counts)) for count in counts))


def matchup_table(measure: str = "equity") -> Floats:
    """The "equity", "win", "tie" or "loss" of each row's hand, in the order of `CLASS_NAMES`."""
    wins, ties, losses = class_counts()
    measures = {"equity": wins + ties / 2, "win": wins, "tie": ties, "loss": losses}
    name = measure.strip().lower()
    if name not in measures:
        raise UnreadableError(f"{quoted(measure)} is not a measure: choose {', '.join(measures)}.")
    return np.asarray(measures[name] / (wins + ties + losses))


def starting_hands(
    opponents: int = 1, *, method: Method = "auto", trials: int | None = None, seed: int = 0
) -> StartingHands:
    """The starting hands by equity against random hands: exact against one, else simulated."""
    opponents = limits.whole_number("opponents", opponents, 1, limits.MOST_PLAYERS - 1)
    settings = Settings(method, trials, seed)
    if method == "exact" or (opponents == 1 and method == "auto" and not settings.trials):
        equities, errors, trials = _exact_equities(opponents), np.zeros(len(LEADERS)), 0
    else:
        trials = settings.trials or TRIALS_PER_HAND
        limits.at_most(limits.MOST_TRIALS, trials * len(LEADERS), "trials for all 169 hands")
        equities, errors = _simulated_equities(opponents, trials, settings.seed)
    order = np.argsort(-equities, kind="stable")
    shares = np.cumsum(CLASS_SIZES[order]) / len(COMBOS)
    columns = (
        column.tolist() for column in (equities[order], CLASS_SIZES[order], shares, errors[order])
    )
    return StartingHands(tuple(map(RankedHand, [CLASS_NAMES[n] for n in order], *columns)), trials)


def _exact_equities(opponents: int) -> Floats:
    if opponents == 1:
        wins, ties, losses = (counts.sum(axis=1) for counts in class_counts())
        return np.asarray((wins + ties / 2) / (wins + ties + losses))
    combos = by_combo(Table.read([RANDOM] * (opponents + 1)), Settings("exact"))
    return combos.grouped(CLASS_OF_COMBO, len(LEADERS)).equity


def _simulated_equities(opponents: int, trials: int, seed: int) -> tuple[Floats, Floats]:
    results = []
    for combo in LEADERS.tolist():
        with progress.watched_by(None):
            results.append(equity([COMBOS[combo], *[RANDOM] * opponents], trials=trials, seed=seed))
        progress.report(len(results), len(LEADERS))
    return np.array([odds.equity[0] for odds in results]), np.array([o.stderr[0] for o in results])


def _starting_hand(hand: RangeLike) -> int:
    held = read_range(hand)
    places = np.unique(CLASS_OF_COMBO[held.combos]).tolist()
    if len(places) == 1 and held == Range.of_grid(np.arange(len(CLASS_NAMES)) == places[0]):
        return int(places[0])
    advice = " or ".join(CLASS_NAMES[place] for place in places[:2]) or "one such as AKs"
    raise UnreadableError(f"{quoted(held)} is not one of the 169 starting hands: write {advice}.")
