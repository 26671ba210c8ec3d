"""Push and call ranges for a whole table, with prizes and bounties."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.display import STARTING_HAND, STDERR, Column, Tabular, Use, chart_text
from xlodds.engine.settings import Settings
from xlodds.poker.amounts import Amount
from xlodds.poker.prizes import PrizesLike
from xlodds.poker.ranges import Range
from xlodds.poker.stacks import Others, Stacks
from xlodds.solvers import jobs
from xlodds.solvers.tournament import captions
from xlodds.solvers.tournament.bounties import Amounts
from xlodds.solvers.tournament.fixed_rows import FixedRows
from xlodds.solvers.tournament.game import Spot
from xlodds.solvers.tournament.reader import read_table
from xlodds.solvers.tournament.seating import SeatName, SeatNames
from xlodds.solvers.tournament.solution import TableProblem, TableSolution
from xlodds.solvers.tournament.table import PushTable


@dataclass(frozen=True, eq=False, repr=False)
class PushChart(Tabular):
    """One spot. The grids are 13 × 13. A gain is NaN where there is no choice, and a frequency
    too for a hand that can hardly be dealt beside three or more all-ins."""

    seat: int
    position: str
    against: tuple[str, ...]
    frequency: Floats  # how often each starting hand goes all in
    gain: Floats  # of going all in over folding, in prize money or else in chips
    stderr: Floats
    _held: Floats  # the weight of each starting hand before this choice: a raiser's is his raise's
    _table: PushTable
    _spot: Spot

    COLUMNS = (
        STARTING_HAND,
        Column("Frequency", "frequency"),
        Column("Gain", "gain", use=Use.DETAIL),
        STDERR,
    )

    @property
    def range(self) -> Range:
        return Range.of_grid(np.nan_to_num(self.frequency) * self._held)

    @property
    def share(self) -> float:
        """The share of the 1,326 combos that go all in."""
        return captions.share_of_hands(self.frequency * self._held)

    @property
    def share_of_raises(self) -> float | None:
        """For a raiser who faces an all-in, the share of his raises that call."""
        is_raiser = self._table.game.is_raiser(self._spot.player)
        return (
            self.share / captions.share_of_hands(self._held) if is_raiser and self.against else None
        )

    @property
    def action(self) -> str:
        """What the hands do, such as "Shove", "Call" or "Raise to 880"."""
        return captions.action(self._table, self._spot)

    @property
    def caption(self) -> captions.Caption:
        """The spot, and its table's blinds, stacks, prizes and bounties, in words."""
        return captions.caption(self._table, self._spot, self.share)

    def __repr__(self) -> str:
        return f"{chart_text('Played %', self.frequency)}\n{self.caption}"


class SeatValue(NamedTuple):
    """Equity before and after the hand, and the most that other play would add to it."""

    seat: int
    position: str
    before: float
    after: float  # with the bounties won in this hand
    deviation: float
    stderr: float  # of `after`


@dataclass(frozen=True, eq=False, repr=False)
class PushRanges(Tabular):
    """A solved table. `values` has an entry for each seat, and None for an empty one."""

    values: tuple[SeatValue | None, ...]
    _table: PushTable
    _solution: TableSolution

    COLUMNS = (
        Column("Seat", "charts.seat"),
        Column("Position", "charts.position"),
        Column("Against", lambda table: [",".join(chart.against) for chart in table.charts]),
        Column("Share", "charts.share", ".1%"),
        Column("Range", lambda table: [str(chart.range) for chart in table.charts]),
        Column("Action", "charts.action"),
        Column("Of raises", "charts.share_of_raises", ".1%"),
    )
    VALUE_COLUMNS = (
        Column("Before", "values.before"),
        Column("After", "values.after"),
        Column("Deviation", "values.deviation"),
        Column("Seat", "values.seat", use=Use.ON_REQUEST),
        Column("Position", "values.position", use=Use.ON_REQUEST),
        Column("StdErr", "values.stderr", use=Use.ON_REQUEST),
    )

    @classmethod
    def of(cls, table: PushTable, solution: TableSolution) -> "PushRanges":
        seating = table.seating
        rows = zip(seating.seats, seating.positions, solution.values.tolist(), strict=True)
        values = (SeatValue(seat, position, *figures) for seat, position, figures in rows)
        return cls(seating.by_seat(values), table, solution)

    @cached_property
    def charts(self) -> list[PushChart]:
        """The spots with up to two players already all in, in order of action."""
        return list(map(self._chart, self._table.game.listed_spots))

    def chart(self, seat: SeatName, against: SeatNames = None) -> PushChart:
        """Any one spot. Seats are numbers from 1 or positions, as in `chart("BB", "CO,BTN")`."""
        return self._chart(self._table.spot(seat, against))

    def _chart(self, spot: Spot) -> PushChart:
        seating, game, found = self._table.seating, self._table.game, self._solution
        is_held = game.held[spot.player] > 0
        frequency, held = found.frequencies[spot.number] * is_held, game.held[spot.player]
        if game.has_choice(spot) and spot not in dict(self._table.fixed):
            frequency[is_held & np.isnan(found.gains[spot.number])] = np.nan
        if game.is_unopposed(spot):
            frequency, held = held * game.is_raiser(spot.player), np.ones_like(held)
        return PushChart(
            seat=seating.seats[spot.player],
            position=seating.positions[spot.player],
            against=tuple(seating.positions[other] for other in spot.against),
            frequency=frequency.reshape(13, 13),
            gain=np.where(is_held, found.gains[spot.number], np.nan).reshape(13, 13),
            stderr=np.where(is_held, found.stderr[spot.number], np.nan).reshape(13, 13),
            _held=held.reshape(13, 13),
            _table=self._table,
            _spot=spot,
        )

    def __repr__(self) -> str:
        """The ranges are long, so they are aligned to the left."""
        *figures, ranges, action, of_raises = self.COLUMNS
        figures += [action, of_raises] if self._table.game.open_raise else []
        lines, texts = self._text(figures).splitlines(), [ranges.title, *ranges.of(self)]
        width = max(map(len, lines))
        return "\n".join(f"{line:{width}}  {text}" for line, text in zip(lines, texts, strict=True))


def push_ranges(
    stacks: Stacks,
    blinds: Iterable[Amount],
    prizes: PrizesLike = None,
    bounties: Amounts = None,
    fixed: FixedRows | None = None,
    others: Others = None,
    bounty_pool: Amount = None,
    knockout: Amounts = None,
    *,
    seed: int = 0,
    threads: int | None = None,
) -> PushRanges:
    """A Nash equilibrium for two to nine players who act once each, going all in or folding.

    `stacks` are from before posting, in order of action, and None is an empty seat. `blinds` holds
    the small blind, the big blind, and optionally each player's ante and a big-blind ante. With no
    `prizes`, chips count. `bounties` is the cash for knocking out each seat. The spots in `fixed`,
    which has rows such as `("BB", "SB", "50%")`, are played as given, and the rest adapt. A
    row such as `("CO", None, "25%", 2.2)` says that the seat has opened with a raise to 2.2.

    `others` holds the stacks at other tables, where "18x25" is 18 stacks of 25. Amounts may be
    written as "6.2k" or "25bb", and prizes as rows such as `("10th-12th", 400)`.

    `knockout` holds the share of a bounty that is paid at once, the buy-in's bounty and the
    entrants. With it, `bounties` are whole heads, and `bounty_pool`, which is all the bounty money
    that is still to be won, is worked out unless it is given.
    """
    settings = Settings(seed=seed, threads=threads)
    table = read_table(stacks, blinds, prizes, bounties, fixed, others, bounty_pool, knockout)
    return PushRanges.of(table, jobs.solved(TableProblem(table, settings.seed), settings.threads))
