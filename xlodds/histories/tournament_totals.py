"""The hero's results over many tournaments."""

import math
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from xlodds.histories.record import PLAY_MONEY, ZERO
from xlodds.histories.sites import SITES
from xlodds.histories.summaries import PLAY, PlayedTournament
from xlodds.histories.totals import grouped


class TournamentTotals(NamedTuple):
    tournaments: int
    buy_ins: Decimal
    prizes: Decimal
    profit: Decimal
    roi: float | None  # None if they were all free
    stderr: float | None  # of the ROI, or None if all paid alike, which does not measure it
    cashed: float  # the share in which the hero won anything


def tournaments_by_currency(
    tournaments: Iterable[PlayedTournament],
) -> dict[str, list[PlayedTournament]]:
    """Money comes before play money, and the most played first."""
    groups = grouped(tournaments, currency_of)
    order = sorted(groups, key=lambda c: (c == PLAY_MONEY, -len(groups[c]), c))
    return {currency: groups[currency] for currency in order}


def by_buy_in(tournaments: Iterable[PlayedTournament]) -> dict[Decimal, list[PlayedTournament]]:
    """By the price of one entry. By all that was paid, those that began badly would go apart."""
    return dict(sorted(grouped(tournaments, lambda played: played.buy_in - played.rebuys).items()))


def currency_of(played: PlayedTournament) -> str:
    return PLAY_MONEY if played.currency == PLAY else played.currency


def tournament_totals(tournaments: Sequence[PlayedTournament]) -> TournamentTotals:
    """The ROI is a ratio of two sums, so its error is that of a ratio estimator."""
    count = len(tournaments)
    buy_ins = sum((played.buy_in for played in tournaments), ZERO)
    prizes = sum((played.prize for played in tournaments), ZERO)
    roi = stderr = None
    if buy_ins:
        roi = float(prizes / buy_ins - 1)
        if any(t.prize * buy_ins != prizes * t.buy_in for t in tournaments):
            squares = math.fsum((float(t.profit) - roi * float(t.buy_in)) ** 2 for t in tournaments)
            stderr = math.sqrt(squares * count / (count - 1)) / float(buy_ins)
    cashed = sum(played.prize > 0 for played in tournaments) / count
    return TournamentTotals(count, buy_ins, prizes, prizes - buy_ins, roi, stderr, cashed)


def left_out_notes(tournaments: Sequence[PlayedTournament]) -> Iterator[str]:
    """Warnings of the money that the summaries do not give."""
    if sites := [SITES[played.site].title for played in tournaments if played.bounties_left_out]:
        yield (
            f"{sites[0]} leaves the bounties that you won out of most summaries, so in "
            f"{len(sites):,} of the tournaments you may have won more than is shown."
        )
    if count := sum(played.rebuys_left_out for played in tournaments):
        yield (
            "A summary gives only its owner's rebuys and add-ons, and not always those, so in "
            f"{count:,} of the tournaments the buy-in may be more than is shown."
        )
