"""All-in adjusted results: what each player would win on average, over all the runouts."""

from decimal import Decimal
from functools import cache
from typing import NamedTuple

from xlodds.engine.questions.odds import known_hand_equities
from xlodds.histories.betting import Betting
from xlodds.histories.games import rules_of
from xlodds.histories.ledger import Ledger
from xlodds.histories.record import ZERO, Record
from xlodds.poker.pots import side_pots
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

    game, board = rules_of(record.game, record.trips_beat_a_straight), record.boards[0][:street]

    @cache
    def equities_of(*contenders: str) -> list[float]:
        hands = [record.cards[player] for player in contenders]
        dead = tuple(card for p in live if p not in contenders for card in record.cards[p])
        return known_hand_equities(hands, board, dead, game) if len(hands) > 1 else [1.0]

    players = list(ledger.bets)
    bets = list(ledger.bets.values())
    pots = side_pots(bets, [player in live for player in players], ledger.pot - sum(bets))
    expected, at_stake = dict.fromkeys(live, ZERO), dict.fromkeys(live, ZERO)
    for pot in pots:
        contenders = [players[seat] for seat in pot.seats]
        after_rake = pot.amount * (ledger.pot - ledger.rake) / ledger.pot
        for player, equity in zip(contenders, equities_of(*contenders), strict=True):
            expected[player] += after_rake * Decimal(equity)
            at_stake[player] += after_rake

    adjusted = {
        p: (expected[p] - ledger.paid[p] + record.bounties.get(p, ZERO)).quantize(PRECISION)
        for p in live
    }
    equities = dict(zip(live, equities_of(*live), strict=True))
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
