"""The hero's results over many hands, and the trackers' statistics."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import fmean
from typing import NamedTuple, TypeVar

from xlodds.histories.hands import Play, PlayedHand
from xlodds.histories.record import PLAY_MONEY, TOURNAMENT_CHIPS, ZERO

Key = TypeVar("Key")


class Result(NamedTuple):
    """A hand that the hero was dealt into."""

    hand: PlayedHand
    play: Play
    cards: str  # empty if the site does not give them
    net: Decimal
    adjusted: Decimal


class WinRate(NamedTuple):
    """In big blinds per 100 hands. One hand has no standard error."""

    mean: float
    stderr: float | None


@dataclass(frozen=True)
class Totals:
    """Of hands in one currency. A statistic is None if the hero never had the chance."""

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
        Result(hand, hand.play, hand.shown.get(hero, ""), hand.net[hero], hand.adjusted[hero])
        for hand in hands
        if hand.play and (hero := hand.hero)
    ]


def grouped(results: Iterable[Result], key: Callable[[Result], Key]) -> dict[Key, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return dict(groups)


def by_currency(results: Iterable[Result]) -> dict[str, list[Result]]:
    """Money comes before chips, and the most played first."""
    groups = grouped(results, lambda result: result.hand.currency)
    order = sorted(groups, key=lambda c: (c in (PLAY_MONEY, TOURNAMENT_CHIPS), -len(groups[c]), c))
    return {currency: groups[currency] for currency in order}


def totals_of(results: Sequence[Result]) -> Totals:
    plays = [result.play for result in results]
    without_walks = sum(not play.walk for play in plays)
    showdowns = sum(play.showdown for play in plays)
    return Totals(
        hands=len(results),
        net=sum((result.net for result in results), ZERO),
        adjusted=sum((result.adjusted for result in results), ZERO),
        rake=sum((play.rake for play in plays), ZERO),
        win_rate=_win_rate([float(r.net / r.hand.big_blind) for r in results]),
        adjusted_win_rate=_win_rate([float(r.adjusted / r.hand.big_blind) for r in results]),
        vpip=_share(sum(play.vpip for play in plays), without_walks),
        pfr=_share(sum(play.pfr for play in plays), without_walks),
        three_bet=_share(sum(p.three_bet for p in plays), sum(p.three_bet_chance for p in plays)),
        wtsd=_share(showdowns, sum(play.saw_flop for play in plays)),
        wsd=_share(sum(play.won_showdown for play in plays), showdowns),
    )


def before_rake_note(results: Iterable[Result]) -> str:
    """A warning if any of the winnings are before rake, and otherwise nothing."""
    if count := sum(result.hand.before_rake for result in results):
        return (
            f"The winnings of {count:,} of the hands are before rake: "
            "GGPoker printed none in them, so the real figures may be lower."
        )
    return ""


def _win_rate(big_blinds: Sequence[float]) -> WinRate:
    count, mean = len(big_blinds), fmean(big_blinds)
    if count < 2:
        return WinRate(100 * mean, None)
    variance = math.fsum((won - mean) ** 2 for won in big_blinds) / (count - 1)
    return WinRate(100 * mean, 100 * math.sqrt(variance / count))


def _share(count: int, chances: int) -> float | None:
    return count / chances if chances else None
