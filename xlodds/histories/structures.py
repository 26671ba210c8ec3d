"""What the files show of a tournament's structure, which decides how its shoves are graded."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from xlodds.histories.hands import PlayedHand
from xlodds.histories.record import TOURNAMENT_CHIPS
from xlodds.histories.sites import SITES
from xlodds.histories.sites.tournaments import MAX_SEATS
from xlodds.histories.summaries import PlayedTournament
from xlodds.histories.totals import grouped

TournamentKey = tuple[str, str]


class Structure(NamedTuple):
    single_table: bool = False  # unless that is shown, a table's stacks say nothing of the prizes
    knockout: bool = False


def tournament_of(hand: PlayedHand) -> TournamentKey:
    """A site that gives no id writes a file for each tournament."""
    return hand.site, hand.tournament_id or hand.file


def structures_of(
    hands: Iterable[PlayedHand], tournaments: Iterable[PlayedTournament]
) -> dict[TournamentKey, Structure]:
    summaries = {(played.site, played.tournament_id): played for played in tournaments}
    groups = grouped((hand for hand in hands if hand.currency == TOURNAMENT_CHIPS), tournament_of)
    return {key: _structure(group, summaries.get(key)) for key, group in groups.items()}


def _structure(hands: Sequence[PlayedHand], summary: PlayedTournament | None) -> Structure:
    is_small = summary.entrants <= MAX_SEATS if summary else _holds_all_the_chips(hands)
    return Structure(
        single_table=is_small and not _shows_other_tables(hands),
        knockout=any(hand.knockout for hand in hands) or bool(summary and summary.knockout),
    )


def _shows_other_tables(hands: Sequence[PlayedHand]) -> bool:
    met = {p for hand in hands for p in hand.net if SITES[hand.site].is_a_person(p)}
    moved = len({hand.table for hand in hands}) > 1
    return moved or len(met) > MAX_SEATS or any(hand.multi_table for hand in hands)


def _holds_all_the_chips(hands: Sequence[PlayedHand]) -> bool:
    """At a tournament's only table, the stacks always add up to the entrants' starting stacks."""
    total, *other_totals = {sum(hand.seat_stacks, Decimal(0)) for hand in hands}
    entrants = range(max(len(hand.net) for hand in hands), MAX_SEATS + 1)
    return not other_totals and any(_is_round(total / count) for count in entrants)


def _is_round(stack: Decimal) -> bool:
    """One figure, or one and a half.

    >>> [_is_round(Decimal(stack)) for stack in (300, 1500, 25_000, 19_000, 231_885)]
    [True, True, True, False, False]
    """
    return stack.scaleb(1 - stack.adjusted()) % 5 == 0
