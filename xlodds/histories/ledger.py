"""The money of a hand, in exact decimals: paid in = paid out + deductions, or it is skipped."""

from decimal import Decimal
from typing import NamedTuple

from xlodds.histories.betting import Betting
from xlodds.histories.games import rules_of
from xlodds.histories.moves import CHOICES
from xlodds.histories.record import TOURNAMENT_CHIPS, ZERO, HandError, Record, damaged
from xlodds.poker.streets import RIVER

# Where a site does not print its rake, more than this share of the pot is a winner gone missing.
MAX_RAKE = Decimal("0.15")


class Ledger(NamedTuple):
    bets: dict[str, Decimal]  # what each player had to match, less any uncalled bet
    paid: dict[str, Decimal]  # the same, with antes and dead blinds
    won: dict[str, Decimal]  # from the pot, without any uncalled bet
    pot: Decimal  # before deductions, with any cash drop
    rake: Decimal  # all that the site kept of the pot
    net: dict[str, Decimal]  # for every seat, with cash-outs and side payments


def settle(record: Record, betting: Betting) -> Ledger:
    if not record.collected:
        if not record.boards and not any(move.action in CHOICES for move in betting.moves):
            raise HandError("Cancelled")
        raise HandError("No pot is awarded")
    bets, paid = _bets(betting), dict(betting.paid)
    bettor, uncalled = _uncalled_bet(bets)
    bets[bettor] -= uncalled
    paid[bettor] -= uncalled
    if any(total not in (betting.paid.get(p, 0), paid.get(p)) for p, total in record.paid.items()):
        raise HandError("Does not balance: a player's bets differ from their printed total")
    pot = sum(paid.values(), record.cash_drop)

    won = dict(record.collected)
    if _is_in_winnings(record, pot, bettor, uncalled):
        won[bettor] -= uncalled
    if record.rounding:
        won[max(won, key=won.__getitem__)] += pot - sum(won.values())
    _check_ending(record, betting, bets, won)
    check_cards(record)

    net = dict.fromkeys(record.stacks, ZERO)
    for player, amount in paid.items():
        if amount:
            net[player] = won.get(player, ZERO) + record.cash_outs.get(player, ZERO) - amount
    for player, amount in record.side_payments.items():
        net[player] += amount
    return Ledger(bets, paid, won, pot, pot - sum(won.values()), net)


def called_bets(betting: Betting) -> dict[str, Decimal]:
    bets = _bets(betting)
    bettor, uncalled = _uncalled_bet(bets)
    return bets | {bettor: bets[bettor] - uncalled}


def _bets(betting: Betting) -> dict[str, Decimal]:
    """Antes are dead money, unless somebody is all in for less, which makes a side pot of them."""
    bets = dict(betting.paid)
    for player, amount in betting.dead.items():
        bets[player] -= amount
    if len(set(betting.antes.values())) > 1:
        full_ante = max(betting.antes.values())
        if any(betting.paid[player] < full_ante for player in betting.all_in):
            for player, amount in betting.antes.items():
                bets[player] += amount
    return bets


def _uncalled_bet(bets: dict[str, Decimal]) -> tuple[str, Decimal]:
    if len(bets) < 2:
        raise damaged("fewer than two players act")
    *_, second, first = sorted(bets, key=bets.__getitem__)
    return first, bets[first] - bets[second]


def _is_in_winnings(record: Record, pot: Decimal, bettor: str, uncalled: Decimal) -> bool:
    """Whether the site counted the uncalled bet as won. Some do, and some only in a walk.

    The answer is the one with which the hand balances.
    """
    if record.returned and record.returned != {bettor: uncalled}:
        raise HandError("Does not balance: the bet that is returned is not the uncalled one")
    paid_out = sum(record.collected.values(), ZERO)
    apart = _balances(record, pot, paid_out)
    inside = (
        not record.returned
        and ZERO < uncalled <= record.collected.get(bettor, ZERO)
        and _balances(record, pot, paid_out - uncalled, uncalled)
    )
    if not (apart or inside):
        stated = f", with a rake of {record.rake:,}" if record.rake else ""
        raise HandError(f"Does not balance: {pot:,} is paid in and {paid_out:,} paid out{stated}")
    if not (apart and inside):
        return inside
    if record.collected[bettor] == uncalled:  # a loser's own bet, dressed as a side pot
        return True
    if record.uncalled_in_winnings is None:
        raise HandError("Unclear: the winnings may or may not include an uncalled bet")
    return record.uncalled_in_winnings


def _balances(record: Record, pot: Decimal, won: Decimal, uncalled: Decimal = ZERO) -> bool:
    if record.rounding:
        return abs(pot - won) <= record.rounding
    if record.pot is not None and record.pot not in (pot, pot + uncalled):
        return False
    if record.rake is not None:
        return record.rake <= pot - won <= record.rake + record.unlisted_fees
    if record.currency == TOURNAMENT_CHIPS:
        return pot == won
    return ZERO <= pot - won <= MAX_RAKE * pot


def _check_ending(
    record: Record, betting: Betting, bets: dict[str, Decimal], won: dict[str, Decimal]
) -> None:
    """A lost or repeated line can leave a hand that balances, but that nobody could have played."""
    live = betting.live
    # A big blind who has no small blind to win collects nothing.
    winners = [player for player, amount in won.items() if amount or not any(bets.values())]
    if not winners or not set(live).issuperset([*winners, *record.cash_outs]):
        raise damaged("the winner is not in the hand")
    most = max(bets[player] for player in live)
    if any(bets[player] < most and player not in betting.all_in for player in live):
        raise damaged("a player neither calls nor folds")
    if len(live) > 1 and record.street != RIVER:
        raise damaged("there is a showdown without a river")
    if all(bets[player] < most for player in winners):
        raise damaged("nobody wins the side pot")


def check_cards(record: Record) -> None:
    game = rules_of(record.game)
    cards = [card for hand in record.cards.values() for card in hand]
    for board in record.boards or [()]:
        if len({*cards, *board}) < len(cards) + len(board):
            raise damaged("a card is dealt twice")
        if min((*cards, *board), default=game.deck.start) not in game.deck:
            raise damaged("a card is not in the game's deck")
        if len(board) != record.street:
            raise damaged("a board has the wrong number of cards")
    if any(len(hand) > game.hole_cards for hand in record.cards.values()):
        raise damaged("a player has too many cards for the game")
