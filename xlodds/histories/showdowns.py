"""What the hands at a showdown are worth, pot by pot, on a board that may have cards to come."""

from decimal import Decimal
from functools import cache
from typing import NamedTuple

from xlodds.engine.questions.odds import known_hand_equities
from xlodds.histories.games import rules_of
from xlodds.histories.record import ZERO, Record
from xlodds.poker.cards import Cards
from xlodds.poker.pots import side_pots


class Showdown(NamedTuple):
    """For each player who is in it."""

    equity: dict[str, float]  # against all the others
    expected: dict[str, Decimal]  # after rake, which comes out of the pots in proportion
    at_stake: dict[str, Decimal]  # the pots that the player could win


def showdown(
    record: Record,
    live: list[str],
    bets: dict[str, Decimal],
    board: Cards,
    total: Decimal,
    rake: Decimal,
) -> Showdown:
    """`total` is all the pots, with their dead money and before the rake."""
    game = rules_of(record.game, record.trips_beat_a_straight)

    @cache
    def equities_of(*contenders: str) -> list[float]:
        hands = [record.cards[player] for player in contenders]
        dead = tuple(card for p in live if p not in contenders for card in record.cards[p])
        return known_hand_equities(hands, board, dead, game) if len(hands) > 1 else [1.0]

    players, amounts = list(bets), list(bets.values())
    expected, at_stake = dict.fromkeys(live, ZERO), dict.fromkeys(live, ZERO)
    for pot in side_pots(amounts, [player in live for player in players], total - sum(amounts)):
        contenders = [players[seat] for seat in pot.seats]
        after_rake = pot.amount * (total - rake) / total
        for player, equity in zip(contenders, equities_of(*contenders), strict=True):
            expected[player] += after_rake * Decimal(equity)
            at_stake[player] += after_rake
    return Showdown(dict(zip(live, equities_of(*live), strict=True)), expected, at_stake)
