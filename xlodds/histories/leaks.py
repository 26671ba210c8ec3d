"""Where the hero differs from the other players by more than chance would explain."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scipy.special import betaincinv

from xlodds.histories.pools import Pool
from xlodds.histories.statistics import STATISTICS, Frequency, frequency
from xlodds.poker.positions import TRACKER_POSITIONS

FALSE_ALARM = 0.05  # the most that the chance may be of listing anything, when all play alike
MIN_CHANCES = 10

# Design effects. These chances come several to a hand and depend on each other, as when one
# player's win is another's loss, so they count as fewer independent ones.
_CHANCES_PER_INDEPENDENT_ONE = {"aggression": 3, "wwsf": 2, "wtsd": 2, "wsd": 2}
_WHERE = {"UTG": "Under the gun", "MP": "In middle position", "HJ": "In the hijack"}
_WHERE |= {"CO": "In the cutoff", "BTN": "On the button"}
_WHERE |= {"SB": "In the small blind", "BB": "In the big blind"}


class Comparison(NamedTuple):
    pool: str
    key: str
    position: str | None  # None for all together
    hero: Frequency
    others: float  # their share, had their chances come in the hero's mix of places
    others_chances: float  # the effective number, with that weighting

    @property
    def gap(self) -> float:
        return self.hero.times / self.hero.chances - self.others


class Leak(NamedTuple):
    comparison: Comparison
    low: float  # the interval of the gap
    high: float

    @property
    def sentence(self) -> str:
        _, key, position, hero, others, _ = self.comparison
        who = f"{_WHERE[position]}, you" if position else "You"
        least, most = sorted(100 * abs(end) for end in (self.low, self.high))
        return (
            f"{who} {STATISTICS[key].habit} {hero.share:.0%} of the time, and the others "
            f"{others:.0%}: {math.floor(least)} to {math.ceil(most)} points "
            f"{'more' if self.low > 0 else 'less'} often than they do."
        )


class Findings(NamedTuple):
    leaks: list[Leak]  # the largest gap first
    comparisons: int


def find_leaks(pools: Iterable[Pool]) -> Findings:
    """The intervals hold all at once, by Bonferroni's correction."""
    comparisons = [comparison for pool in pools for comparison in _comparisons(pool)]
    intervals = (_interval(c, FALSE_ALARM / len(comparisons)) for c in comparisons)
    found = [leak for leak in intervals if leak.low > 0 or leak.high < 0]
    in_all = {c[:2]: c.gap for c, _, _ in found if c.position is None}

    def adds_something(leak: Leak) -> bool:
        """A position is not listed again for a gap that the hero has everywhere."""
        general = in_all.get(leak.comparison[:2])
        if general is None or leak.comparison.position is None:
            return True
        return leak.low > max(general, 0) or leak.high < min(general, 0)

    leaks = sorted(filter(adds_something, found), key=lambda leak: -abs(leak.comparison.gap))
    return Findings(leaks, len(comparisons))


def _comparisons(pool: Pool) -> Iterator[Comparison]:
    """By direct standardisation, over the places in which both sides had a chance."""
    for key in STATISTICS:
        everywhere = [
            (place.position, own, others)
            for place, counts in pool.hero.items()
            if (own := frequency(counts, key)).chances
            and (others := frequency(pool.others[place], key)).chances
        ]
        for position in None, *TRACKER_POSITIONS:
            strata = [(own, others) for at, own, others in everywhere if position in (None, at)]
            chances = sum(own.chances for own, _ in strata)
            if chances >= MIN_CHANCES:
                hero = Frequency(sum(own.times for own, _ in strata), chances)
                expected = sum(own.chances * them.times / them.chances for own, them in strata)
                spread = sum(own.chances**2 / them.chances for own, them in strata)
                others_chances = chances**2 / spread
                yield Comparison(
                    pool.title, key, position, hero, expected / chances, others_chances
                )


def _interval(comparison: Comparison, error_rate: float) -> Leak:
    """Newcombe's way to join two proportions' intervals into one for their difference."""
    _, key, _, hero, others, others_chances = comparison
    design_effect = _CHANCES_PER_INDEPENDENT_ONE.get(key, 1)
    below, above = _margins(hero.times / hero.chances, hero.chances / design_effect, error_rate)
    their_below, their_above = _margins(others, others_chances / design_effect, error_rate)
    gap = comparison.gap
    return Leak(
        comparison, gap - math.hypot(below, their_above), gap + math.hypot(above, their_below)
    )


def _margins(share: float, chances: float, error_rate: float) -> tuple[float, float]:
    """How far the Clopper–Pearson interval reaches below and above a share."""
    times, misses = share * chances, (1 - share) * chances
    low = betaincinv(times, misses + 1, error_rate / 2) if times > 0 else 0
    high = betaincinv(times + 1, misses, 1 - error_rate / 2) if misses > 0 else 1
    return share - float(low), float(high) - share
