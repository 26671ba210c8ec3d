"""Where the hero differs from the other players by more than chance would explain."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from scipy.special import betaincinv

from xlodds.histories.games import variant_of
from xlodds.histories.pools import Pool
from xlodds.histories.statistics import PREFLOP_STATISTICS, STATISTICS, Frequency, frequency
from xlodds.histories.totals import Result, grouped
from xlodds.poker.hands import CLASS_NAMES, hand_class
from xlodds.poker.positions import TRACKER_POSITIONS
from xlodds.poker.range_terms import best_first

FALSE_ALARM = 0.05  # the most that the chance may be of listing anything, when all play alike
MIN_CHANCES = 10
MIN_GAP = 0.02  # a gap that may be smaller than this is not worth a row
EXAMPLES = 3

# A steal is an open from a late position, and opens are compared in each position.
_COMPARED = [key for key in STATISTICS if key != "steal"]
# The narrower statistics whose actions also count in each. With -1, they count against it.
_FOLDS = {"fold_to_cbet": -1, "fold_to_turn_cbet": -1, "fold_to_river_bet": -1}
_PARTS = {
    "vpip": {"pfr": 1, "open": 1, "limp": 1, "three_bet": 1, "fold_to_steal": -1},
    "pfr": {"open": 1, "three_bet": 1},
    "check_raise": {"raise_cbet": 1},
    "aggression": {"cbet": 1, "donk_bet": 1, "raise_cbet": 1} | _FOLDS,
    "wwsf": _FOLDS,
    "wtsd": _FOLDS,
}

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

    @property
    def excess(self) -> float:
        """How many more times the hero did it than the others would have."""
        return self.gap * self.hero.chances


class Leak(NamedTuple):
    comparison: Comparison
    low: float  # the interval of the gap
    high: float

    def holds_without(self, excess: float = 0) -> bool:
        """Whether it is worth a row, once so many of the hero's extra times are accounted for."""
        shift = excess / self.comparison.hero.chances
        if self.comparison.gap > 0:
            return self.low - shift >= MIN_GAP
        return self.high - shift <= -MIN_GAP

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
    intervals = [_interval(c, FALSE_ALARM / len(comparisons)) for c in comparisons]
    found = [leak for leak in intervals if leak.holds_without()]
    excess = {comparison[:3]: comparison.excess for comparison in comparisons}

    def repeats(leak: Leak, other: Comparison) -> bool:
        """A player who opens too little also has a low PFR and VPIP, and that is one leak."""
        pool, key, position, *_ = leak.comparison
        sign = _PARTS.get(key, {}).get(other.key, 0)
        if other.pool != pool or (position and other.position not in (None, position)):
            return False
        return not leak.holds_without(sign * excess.get((pool, other.key, position), 0))

    own = (leak for leak in found if not any(repeats(leak, other.comparison) for other in found))
    by_statistic = grouped(own, lambda leak: leak.comparison[:2])
    leaks = [leak for group in by_statistic.values() for leak in _in_all_or_by_position(group)]
    return Findings(sorted(leaks, key=lambda leak: -abs(leak.comparison.gap)), len(comparisons))


def examples(leak: Leak, pool: Pool) -> list[Result]:
    """Hands in which the hero did what he does too often, or passed up what he does too seldom."""
    _, key, position, *_ = leak.comparison
    too_often = leak.comparison.gap > 0

    def shows_it(result: Result) -> bool:
        times, chances = frequency(result.counts, key)
        return (times if too_often else chances - times) > 0 and position in (None, result.position)

    telling: Callable[[Result], float] = _big_blinds_at_stake
    if variant_of(pool.game) == "holdem" and key in PREFLOP_STATISTICS and key != "limp":
        telling = _by_cards(weakest=too_often != key.startswith("fold"))
    return nlargest(EXAMPLES, filter(shows_it, reversed(pool.results)), key=telling)


def _big_blinds_at_stake(result: Result) -> float:
    return float(abs(result.net) / result.hand.big_blind)


def _by_cards(weakest: bool) -> Callable[[Result], float]:
    """Loose play shows best in the weakest hands played, and tight play in the strongest not."""
    ranks = {CLASS_NAMES[index]: rank for rank, index in enumerate(best_first())}
    sign = 1 if weakest else -1
    return lambda r: sign * ranks[hand_class(r.cards)] if len(r.cards) == 4 else -math.inf


def _in_all_or_by_position(leaks: Sequence[Leak]) -> Sequence[Leak]:
    """Of one statistic. A gap is listed once, whether it is everywhere or in one position."""
    in_all, *positions = leaks
    if in_all.comparison.position:
        return leaks
    gap = in_all.comparison.gap
    beyond = [leak for leak in positions if leak.low > max(gap, 0) or leak.high < min(gap, 0)]
    if in_all.holds_without(sum(leak.comparison.excess for leak in beyond)):
        return [in_all, *beyond]
    return positions


def _comparisons(pool: Pool) -> Iterator[Comparison]:
    """By direct standardisation, over the places in which both sides had a chance."""
    for key in _COMPARED:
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
