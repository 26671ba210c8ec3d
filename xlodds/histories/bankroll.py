"""A player's rate and spread, and what follows if his results are a random walk with them."""

import math
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

from xlodds.histories.record import TOURNAMENT_CHIPS
from xlodds.histories.summaries import PlayedTournament
from xlodds.histories.totals import Result, game_of, grouped, win_rate_of
from xlodds.histories.tournament_totals import tournament_totals, tournaments_by_currency
from xlodds.poker.amounts import amount_text

Z_95 = 1.96  # the standard errors on each side of a 95% interval

# A few large pots or top finishes make most of the spread, so a smaller sample does not measure it.
MIN_HANDS, MIN_TOURNAMENTS, TOURNAMENTS_PER_ENTRANT = 1000, 100, 3


class Sample(NamedTuple):
    """Cash hands of one stake, in big blinds for each 100, or tournaments, in buy-ins for each."""

    title: str
    currency: str
    played: int
    needed: int  # to measure the spread
    per: int  # how many are played for the rate and the spread
    rate: float
    spread: float  # the standard deviation, which is 0 for a sample of one
    unit: float  # the big blind, or the mean buy-in

    @property
    def is_enough(self) -> bool:
        return self.played >= self.needed and self.spread > 0

    @property
    def stderr(self) -> float:
        return self.spread / math.sqrt(self.played / self.per)


def cash_samples(results: Iterable[Result]) -> list[Sample]:
    """The most played first. Pooled stakes could be won in big blinds and lost in money."""
    cash = (result for result in results if result.hand.currency != TOURNAMENT_CHIPS)
    stakes = grouped(cash, lambda r: (game_of(r), r.hand.currency, r.hand.big_blind))
    samples = []
    for (game, currency, big_blind), group in stakes.items():
        rate, stderr = win_rate_of(group)
        spread = (stderr or 0) * math.sqrt(len(group) / 100)
        figures = len(group), MIN_HANDS, 100, rate, spread, float(big_blind)
        title = f"{game}, big blind {amount_text(float(big_blind))} {currency}"
        samples.append(Sample(title, currency, *figures))
    return sorted(samples, key=lambda sample: -sample.played)


def tournament_samples(tournaments: Sequence[PlayedTournament]) -> list[Sample]:
    """The spread is that of the same mix of buy-ins. Freerolls alone risk nothing."""
    samples = []
    for currency, group in tournaments_by_currency(tournaments).items():
        count, buy_ins, _, _, roi, stderr, _ = tournament_totals(group)
        if roi is not None:
            field = fmean(played.entrants for played in group)
            needed = max(MIN_TOURNAMENTS, round(TOURNAMENTS_PER_ENTRANT * field))
            figures = count, needed, 1, roi, (stderr or 0) * math.sqrt(count)
            buy_in = float(buy_ins / count)
            samples.append(Sample(f"Tournaments, {currency}", currency, *figures, buy_in))
    return samples


def chance_above_zero(mean: float, deviation: float) -> float:
    return NormalDist().cdf(mean / deviation)


def bankroll(rate: float, spread: float, risk: float) -> float | None:
    """From the risk of ruin of a Brownian motion, exp(-2 × rate × bankroll / spread²).

    None if there is no such bankroll.

    >>> round(bankroll(5, 100, 0.05))
    2996
    """
    return -(spread**2) * math.log(risk) / (2 * rate) if rate > 0 else None


def future_spread(spread: float, stderr: float, periods: float) -> float:
    """The standard deviation of a total, from luck and from not knowing the rate."""
    return math.sqrt(spread**2 * periods + (stderr * periods) ** 2)
