"""All-in adjusted results: what each player would win on average, over all the runouts."""

from decimal import Decimal
from typing import NamedTuple

from xlodds.histories.betting import Betting
from xlodds.histories.games import rules_of
from xlodds.histories.ledger import Ledger
from xlodds.histories.record import ZERO, Record
from xlodds.histories.showdowns import showdown
from xlodds.poker.streets import RIVER, Street

PRECISION = Decimal("0.000001")


class AllIn(NamedTuple):
    """A showdown at which somebody was all in, or had reached the table's cap."""

    players: list[str]
    street: Street  # on which the betting ended
    equity: dict[str, float]  # of each hand, against all the others
    not_adjusted: str  # the reason, when `equity` is empty
    share: dict[str, float]  # each player's expected part of the pots that they could win


def adjust(
    record: Record, betting: Betting, ledger: Ledger
) -> tuple[dict[str, Decimal], AllIn | None]:
    """Every seat's adjusted result, which is the real one unless cards were still to come."""
    live, street = betting.live, betting.last_street
    if len(live) < 2 or (street == RIVER and not betting.all_in):
        return ledger.net, None
    if reason := _obstacle(record, betting, ledger):
        return ledger.net, AllIn(live, street, {}, reason, {})

    equities, expected, at_stake = showdown(
        record, live, ledger.bets, record.boards[0][:street], ledger.pot, ledger.rake
    )
    adjusted = {
        p: (expected[p] - ledger.paid[p] + record.side_payments.get(p, ZERO)).quantize(PRECISION)
        for p in live
    }
    shares = {player: float(expected[player] / (at_stake[player] or 1)) for player in live}
    return ledger.net | adjusted, AllIn(live, street, equities, "", shares)


def _obstacle(record: Record, betting: Betting, ledger: Ledger) -> str:
    live, hole_cards = betting.live, rules_of(record.game).hole_cards
    if betting.last_street == RIVER:
        return "The betting went on to the river"
    if any(len(record.cards.get(player, ())) < hole_cards for player in live):
        return "A hand was not shown"
    if record.double_board:
        return "The hand had two boards"
    if max(ledger.bets.values()) > max(ledger.bets[player] for player in live):
        return "Everyone in a side pot folded"
    return ""
