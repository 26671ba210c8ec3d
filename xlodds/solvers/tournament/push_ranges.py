"""Push and call ranges for a whole table, with prizes and bounties."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.display import STARTING_HAND, STDERR, Column, Tabular, Use, chart_text
from xlodds.engine.settings import Settings
from xlodds.poker.hands import CLASS_SIZES, COMBOS
from xlodds.poker.ranges import Range
from xlodds.solvers.tournament.equilibrium import TableStrategy, find_equilibrium
from xlodds.solvers.tournament.game import Spot
from xlodds.solvers.tournament.payoffs import equities_before, payoffs_of
from xlodds.solvers.tournament.reader import Amounts, FixedRows, PushTable, read_table
from xlodds.solvers.tournament.seating import SeatName, SeatNames
from xlodds.solvers.tournament.values import expected_gains

RAREST_JUDGED = 1e-5  # the chance of a spot
TOO_RARE = "too rare to judge"


@dataclass(frozen=True, eq=False, repr=False)
class PushChart(Tabular):
    """One spot. The grids are 13 × 13, and a gain that cannot be judged is NaN."""

    seat: int
    position: str
    against: tuple[str, ...]
    frequency: Floats  # how often each starting hand goes all in
    gain: Floats  # of going all in over folding, in prize money or else in chips
    stderr: Floats
    too_rare: bool  # the spot hardly ever comes up, so its frequencies are only a guess

    COLUMNS = (
        STARTING_HAND,
        Column("Frequency", "frequency"),
        Column("Gain", "gain", use=Use.DETAIL),
        STDERR,
    )

    @property
    def range(self) -> Range:
        return Range.of_grid(self.frequency)

    @property
    def share(self) -> float:
        """The share of the 1,326 combos that go all in."""
        return float((self.frequency.ravel() * CLASS_SIZES).sum() / len(COMBOS))

    @property
    def range_text(self) -> str:
        return TOO_RARE if self.too_rare else str(self.range)

    def __repr__(self) -> str:
        facing = f"against {','.join(self.against)}" if self.against else "first in"
        summary = TOO_RARE if self.too_rare else f"{self.share:.1%} of combinations"
        return f"{chart_text('All in %', self.frequency)}\n{self.position} {facing}: {summary}"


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
    _equilibrium: TableStrategy

    COLUMNS = (
        Column("Seat", "charts.seat"),
        Column("Position", "charts.position"),
        Column("Against", lambda table: [",".join(chart.against) for chart in table.charts]),
        Column("Share", "charts.share", ".1%"),
        Column("Range", "charts.range_text"),
    )
    VALUE_COLUMNS = (
        Column("Before", "values.before"),
        Column("After", "values.after"),
        Column("Deviation", "values.deviation"),
        Column("Seat", "values.seat", use=Use.ON_REQUEST),
        Column("Position", "values.position", use=Use.ON_REQUEST),
        Column("StdErr", "values.stderr", use=Use.ON_REQUEST),
    )

    @cached_property
    def charts(self) -> list[PushChart]:
        """The spots with up to two players already all in, in order of action."""
        game = self._table.game
        return [self._chart(spot) for spot in game.spots if game.is_listed(spot)]

    def chart(self, seat: SeatName, against: SeatNames = None) -> PushChart:
        """Any one spot. Seats are numbers from 1 or positions, as in `chart("BB", "CO,BTN")`."""
        return self._chart(self._table.spot(seat, against))

    def _chart(self, spot: Spot) -> PushChart:
        seating, game, found = self._table.seating, self._table.game, self._equilibrium
        gains = found.gains[spot.number]
        is_rare = game.has_choice(spot) and bool(found.chances[spot.number] < RAREST_JUDGED)
        is_blank = is_rare | np.isnan(gains.stderr)
        return PushChart(
            seat=seating.seats[spot.player],
            position=seating.positions[spot.player],
            against=tuple(seating.positions[other] for other in spot.against),
            frequency=found.strategy[spot.number].reshape(13, 13) * (not game.is_walk(spot)),
            gain=np.where(is_blank, np.nan, gains.mean).reshape(13, 13),
            stderr=np.where(is_blank, np.nan, gains.stderr).reshape(13, 13),
            too_rare=is_rare and spot not in dict(self._table.fixed),
        )

    def __repr__(self) -> str:
        """The ranges are long, so they are aligned to the left."""
        *figures, ranges = self.COLUMNS
        lines, texts = self._text(figures).splitlines(), [ranges.title, *ranges.of(self)]
        return "\n".join(f"{line}  {text}" for line, text in zip(lines, texts, strict=True))


def push_ranges(
    stacks: Amounts,
    blinds: Amounts,
    prizes: Amounts | None = None,
    bounties: Amounts | float | None = None,
    fixed: FixedRows | None = None,
    *,
    seed: int = 0,
    threads: int | None = None,
) -> PushRanges:
    """A Nash equilibrium for two to nine players who act once each, going all in or folding.

    `stacks` are from before posting, in order of action, and None is an empty seat. `blinds` holds
    the small blind, the big blind, and optionally each player's ante and a big-blind ante. With no
    `prizes`, chips count. `bounties` is the cash for knocking out each seat. The spots in `fixed`,
    which has rows such as `("BB", "SB", "50%")`, are played as given, and the rest adapt.
    """
    settings = Settings(seed=seed, threads=threads)
    return solve_table(read_table(stacks, blinds, prizes, bounties, fixed), settings)


def solve_table(table: PushTable, settings: Settings) -> PushRanges:
    game, seating, payoffs = table.game, table.seating, payoffs_of(table.game)
    # Rounding undoes the error of averaging a hand's equal weights.
    fixed = {spot: hands.grid().ravel().round(12) for spot, hands in table.fixed}
    found = find_equilibrium(game, payoffs, fixed, settings)

    before = equities_before(game)
    gains, stderr = expected_gains(payoffs, found.strategy, settings)
    figures = np.column_stack([before, before + gains, found.deviation_gains(game), stderr])
    values: list[SeatValue | None] = [None] * seating.size
    for seat, position, row in zip(seating.seats, seating.positions, figures.tolist(), strict=True):
        values[seat - 1] = SeatValue(seat, position, *row)
    return PushRanges(tuple(values), table, found)
