"""The hero's results over many hands, and the trackers' statistics."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import fmean
from typing import NamedTuple, TypeVar

from xlodds.histories.games import game_title
from xlodds.histories.hands import PlayedHand
from xlodds.histories.record import PLAY_MONEY, TOURNAMENT_CHIPS, ZERO
from xlodds.histories.statistics import MAIN_STATISTICS, Counts, frequency

TOURNAMENT_BIG_BLINDS = "tournament big blinds"

Key = TypeVar("Key")
Item = TypeVar("Item")


class Result(NamedTuple):
    """A hand that the hero was dealt into."""

    hand: PlayedHand
    position: str
    cards: str  # empty if the site does not give them
    net: Decimal
    adjusted: Decimal
    rake: Decimal  # the hero's share, in proportion to the chips put in
    seat: int

    @property
    def counts(self) -> Counts:
        return self.hand.seat_counts[self.seat]

    def did(self, statistic: str) -> bool:
        return bool(frequency(self.counts, statistic).times)

    @property
    def saw_flop(self) -> bool:
        return bool(frequency(self.counts, "wtsd").chances)

    def for_totals(self, amount: Decimal) -> Decimal:
        """Tournament chips of different levels can be added only as big blinds."""
        return amount / self.hand.big_blind if self.hand.currency == TOURNAMENT_CHIPS else amount


class WinRate(NamedTuple):
    """In big blinds per 100 hands. One hand has no standard error."""

    mean: float
    stderr: float | None


@dataclass(frozen=True)
class Totals:
    """Of hands in one currency. The statistics are those of one game, and None with no chance."""

    hands: int
    net: Decimal
    adjusted: Decimal
    rake: Decimal
    win_rate: WinRate
    adjusted_win_rate: WinRate
    vpip: float | None
    pfr: float | None
    three_bet: float | None
    wtsd: float | None
    wsd: float | None


def results_of(hands: Iterable[PlayedHand]) -> list[Result]:
    return [
        _result(hand, hero, seat)
        for hand in hands
        if (hero := hand.hero) and (seat := hand.hero_seat) is not None
    ]


def _result(hand: PlayedHand, hero: str, seat: int) -> Result:
    paid = sum((move.amount for move in hand.moves if move.seat == seat), ZERO)
    money = hand.net[hero], hand.adjusted[hero], paid and hand.rake * paid / hand.pot
    return Result(hand, hand.seat_positions[seat], hand.shown.get(hero, ""), *money, seat)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def by_currency(results: Iterable[Result]) -> dict[str, list[Result]]:
    """By the unit of their totals. Money comes before chips, and the most played first."""
    groups = grouped(results, lambda result: result.hand.currency)
    order = sorted(groups, key=lambda c: (c in (PLAY_MONEY, TOURNAMENT_CHIPS), -len(groups[c]), c))
    return {TOURNAMENT_BIG_BLINDS if c == TOURNAMENT_CHIPS else c: groups[c] for c in order}


def game_of(result: Result) -> str:
    """The title of a game whose statistics may be pooled."""
    return game_title(result.hand.game) + " AoF" * result.hand.all_in_or_fold


def main_game(results: Iterable[Result]) -> tuple[str, int]:
    """The most played, and its number of hands."""
    return Counter(map(game_of, results)).most_common(1)[0]


def totals_of(results: Sequence[Result], game: str | None = None) -> Totals:
    """The statistics are those of `game`, or else of the most played."""
    game = game or main_game(results)[0]
    counts = sum(result.counts for result in results if game_of(result) == game)
    return Totals(
        hands=len(results),
        net=sum((result.for_totals(result.net) for result in results), ZERO),
        adjusted=sum((result.for_totals(result.adjusted) for result in results), ZERO),
        rake=sum((result.for_totals(result.rake) for result in results), ZERO),
        win_rate=win_rate_of(results),
        adjusted_win_rate=_win_rate([float(r.adjusted / r.hand.big_blind) for r in results]),
        **{key: frequency(counts, key).share for key in MAIN_STATISTICS},
    )


def before_rake_note(results: Iterable[Result]) -> str:
    """A warning if any of the winnings are before rake, and otherwise nothing."""
    if count := sum(result.hand.before_rake for result in results):
        return (
            f"The winnings of {count:,} of the hands are before rake: "
            "GGPoker printed none in them, so the real figures may be lower."
        )
    return ""


def win_rate_of(results: Iterable[Result]) -> WinRate:
    return _win_rate([float(result.net / result.hand.big_blind) for result in results])


def _win_rate(big_blinds: Sequence[float]) -> WinRate:
    count, mean = len(big_blinds), fmean(big_blinds)
    if count < 2:
        return WinRate(100 * mean, None)
    variance = math.fsum((won - mean) ** 2 for won in big_blinds) / (count - 1)
    return WinRate(100 * mean, 100 * math.sqrt(variance / count))
