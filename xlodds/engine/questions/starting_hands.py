"""The 169 starting hands: against each other, and against random hands."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from xlodds import limits, progress
from xlodds.arrays import Floats
from xlodds.display import METHOD, TRIALS, Column, Sampled, Tabular, Use
from xlodds.engine import planner
from xlodds.engine.exact.preflop import CANONICAL_COMBOS, class_counts
from xlodds.engine.questions.breakdown import by_combo
from xlodds.engine.questions.odds import odds_of
from xlodds.engine.settings import Method, Settings
from xlodds.engine.table import AnyTable, Table
from xlodds.errors import UnreadableError, choose, quoted
from xlodds.poker.hands import CLASS_NAMES, CLASS_OF_COMBO, CLASS_SIZES, COMBOS
from xlodds.poker.ranges import RANDOM, Range, RangeLike, read_range

TRIALS_PER_HAND = 1_000_000


@dataclass(frozen=True, repr=False)
class Matchup(Tabular):
    win: Fraction
    tie: Fraction
    loss: Fraction

    COLUMNS = (
        Column("Outcome", lambda _: ["Win", "Tie", "Loss"], use=Use.LABEL, printed_title=""),
        Column("Probability", lambda odds: list(map(float, odds._chances)), ".4%"),
        Column("Fraction", "_chances"),
    )

    @property
    def equity(self) -> Fraction:
        return self.win + self.tie / 2

    @property
    def _chances(self) -> list[Fraction]:
        return [self.win, self.tie, self.loss]


class RankedHand(NamedTuple):
    hand: str
    equity: float
    combos: int
    cumulative_share: float
    stderr: float


@dataclass(frozen=True, repr=False)
class StartingHands(Sampled):
    rows: tuple[RankedHand, ...]  # best first
    trials: int  # for each hand; 0 where exact

    COLUMNS = (
        Column("Hand", "rows.hand"),
        Column("Equity", "rows.equity", ".3%"),
        Column("Combos", "rows.combos"),
        Column("Cumulative share", "rows.cumulative_share", ".1%", printed_title="Cumulative"),
        Column("StdErr", "rows.stderr", use=Use.DETAIL),
        TRIALS,
        METHOD,
    )

    @property
    def exact(self) -> bool:
        return not self.trials

    def __repr__(self) -> str:
        return super().__repr__() + ("" if self.exact else " each")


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
    return np.asarray(measures[choose(measure, measures, "measure")] / (wins + ties + losses))


def starting_hands(
    opponents: int = 1, *, method: Method = "auto", trials: int | None = None, seed: int = 0
) -> StartingHands:
    """The starting hands by equity against random hands: exact against one, else simulated."""
    opponents = limits.whole_number("opponents", opponents, 1, limits.MAX_PLAYERS - 1)
    settings = Settings(method, trials, seed)
    table = Table.of([RANDOM] * (opponents + 1))
    if any(planner.plan(planner.TALLY, table, settings)):
        equities, errors, trials = _exact_equities(table), np.zeros(len(CANONICAL_COMBOS)), 0
    else:
        trials = settings.trials or TRIALS_PER_HAND
        limits.at_most(
            limits.MAX_TRIALS, trials * len(CANONICAL_COMBOS), "trials for all 169 hands"
        )
        equities, errors = _simulated_equities(opponents, trials, settings.seed)
    order = np.argsort(-equities, kind="stable")
    shares = np.cumsum(CLASS_SIZES[order]) / len(COMBOS)
    columns = (
        column.tolist() for column in (equities[order], CLASS_SIZES[order], shares, errors[order])
    )
    return StartingHands(tuple(map(RankedHand, [CLASS_NAMES[n] for n in order], *columns)), trials)


def _exact_equities(table: AnyTable) -> Floats:
    if len(table.ranges) == 2:
        wins, ties, losses = (counts.sum(axis=1) for counts in class_counts())
        return np.asarray((wins + ties / 2) / (wins + ties + losses))
    combos = by_combo(table, Settings("exact"))
    return combos.grouped(CLASS_OF_COMBO, len(CANONICAL_COMBOS)).equity


def _simulated_equities(opponents: int, trials: int, seed: int) -> tuple[Floats, Floats]:
    results = []
    for combo in CANONICAL_COMBOS.tolist():
        with progress.watched_by(None):
            table = Table.of([Range.of_hand(COMBOS[combo]), *[RANDOM] * opponents])
            results.append(odds_of(table, Settings(trials=trials, seed=seed)))
        progress.report(len(results), len(CANONICAL_COMBOS))
    return np.array([odds.equity[0] for odds in results]), np.array([o.stderr[0] for o in results])


def _starting_hand(hand: RangeLike) -> int:
    held = read_range(hand)
    places = np.unique(CLASS_OF_COMBO[held.combos]).tolist()
    if len(places) == 1 and held == Range.of_grid(np.arange(len(CLASS_NAMES)) == places[0]):
        return int(places[0])
    advice = " or ".join(CLASS_NAMES[place] for place in places[:2]) or "one such as AKs"
    raise UnreadableError(f"{quoted(held)} is not one of the 169 starting hands: write {advice}.")
