"""CoinPoker, in both its layouts, each of which is PokerStars' with words of its own."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from xlodds.histories.betting import Betting
from xlodds.histories.games import game_name, rules_of
from xlodds.histories.ledger import called_bets, check_cards
from xlodds.histories.record import (
    TOURNAMENT_CHIPS,
    ZERO,
    Entry,
    HandError,
    Kind,
    Record,
    credit,
    damaged,
)
from xlodds.histories.showdowns import showdown
from xlodds.histories.sites import lines, pokerstars
from xlodds.histories.sites.lines import Event, Grammar
from xlodds.histories.sites.text import (
    AMOUNT,
    Layout,
    pattern,
    read_amount,
    read_header,
    read_time,
)
from xlodds.histories.sites.tournaments import is_knockout_title, is_later_table, prints_a_bounty
from xlodds.poker.streets import PREFLOP, RIVER

CENT = Decimal("0.01")
CASH_OUT_MARGIN = Decimal("0.1")  # of its worth by equity, for the fee

_GRAMMAR = Grammar(
    pokerstars.SEAT,
    {
        r": posts small blind \(dead\) {amount}": Kind.DEAD_BLIND,
        r": (?:posts auto big blind|AUTOBB) {amount}": Kind.POST,
        r": STRADDLE {amount}": Kind.STRADDLE,
        r": posts ante {amount}": Kind.ANTE,
        r": raises {amount} and is all-in": Kind.ALL_IN,
        r": ALLIN {amount}": Kind.ALL_IN,
        r": RETURN {amount}": Event.RETURN,
        **pokerstars.PHRASES,
    },
)
_HEADER = pattern(
    r"CoinPoker Hand #\d+: (?:Tournament #(?P<tournament>\d+),)?(?P<game>.*) "
    rf"\({AMOUNT}/(?P<big_blind>{AMOUNT})[^()]*\) (?P<time>\d{{4}}/.*)\n"
    r"(?:Table '(?P<table>.*)'|Tournament '(?P<title>.*)' '(?P<id>\d+)')"
)
_AUTO_BLIND = pattern(r"^(.+): AUTOBB {amount}")
_CASH_OUT = pattern(r"^(.+) cashed out the hand for {amount}")
_CASHED_OUT = pattern(r" and cashed out for {amount}")
_SPLASH = pattern(r"\n(?:MEGA )?SPLASH dropped {amount}")
_TOTALS = pattern(r"\nTotal pot {amount}(?P<fees>.*)")
_FEE = pattern(r"\| [A-Za-z ]+ {amount}")


def read(text: str) -> Record:
    body, summary = lines.split_summary(text)
    header = read_header(_HEADER, text)
    totals = lines.read_totals(_TOTALS, summary)
    pot = read_amount(totals["amount"])
    rake = sum(map(read_amount, _FEE.findall(totals["fees"])), ZERO)
    tournament = header["tournament"] or header["id"]
    record = Record(
        game=game_name(header["game"]),
        time=read_time(header["time"]),
        currency=TOURNAMENT_CHIPS if tournament else "USDT",
        big_blind=read_amount(header["big_blind"]) or None,
        table=header["table"] or "",
        tournament_id=tournament,
        double_board="with two boards" in summary,
        cash_drop=sum(map(read_amount, _SPLASH.findall(body)), ZERO),
        pot=pot,
        rake=rake,
    )
    if record.tournament_id:
        record.multi_table = is_later_table(record.table)
        record.knockout = is_knockout_title(header["title"] or header["game"]) or prints_a_bounty(
            body
        )
    lines.seat_clockwise(record, _GRAMMAR.read(record, body))
    if "AUTOBB" in body or "auto big blind" in body:
        record.entries = list(_with_auto_blinds(record, body))
    if record.cash_outs or "cashed out" in summary:
        _check_cash_outs(record, body, summary)
    if record.cash_drop:
        _award_splash(record, pot - rake)
    elif not tournament and sum(record.collected.values()) != pot - rake:
        _separate_cash_outs(record, pot, rake)
    return record


def _with_auto_blinds(record: Record, body: str) -> Iterator[Entry]:
    """A newcomer's big blind may be printed as the ante. An AUTOBB is left out of his raises."""
    left_out = {player: read_amount(amount) for player, amount in _AUTO_BLIND.findall(body)}
    antes = {entry.player: entry.amount for entry in record.entries if entry.kind is Kind.ANTE}
    for street, player, kind, amount in record.entries:
        if kind is Kind.POST and amount == antes.get(player) and record.big_blind:
            amount = min(record.big_blind, record.stacks[player] - amount)
        elif kind is Kind.PUT_IN_TO and street == PREFLOP:
            amount += left_out.get(player, ZERO)
        yield Entry(street, player, kind, amount)


def _check_cash_outs(record: Record, body: str, summary: str) -> None:
    """A line that is repeated counts once, unless the summary gives the sum of both."""
    stated = sum(map(read_amount, _CASHED_OUT.findall(summary)))
    if stated != sum(record.cash_outs.values()):
        for (player, amount), times in Counter(_CASH_OUT.findall(body)).items():
            if player in record.cash_outs:
                record.cash_outs[player] -= (times - 1) * read_amount(amount)
    if stated and stated != sum(record.cash_outs.values()):
        raise damaged("the summary has other cash-outs than the hand")


def _separate_cash_outs(record: Record, pot: Decimal, rake: Decimal) -> None:
    """A cash-out may be printed as if it were collected from the pot.

    The cards tell who won. A sum that is not the player's winnings is taken for a cash-out only
    if it is about his equity, and otherwise the hand is left not to balance.
    """
    betting = Betting(record)
    live, street, collected = betting.live, betting.last_street, record.collected
    bets, hole_cards = called_bets(betting), rules_of(record.game).hole_cards
    all_shown = all(len(record.cards.get(player, ())) == hole_cards for player in live)
    if not (all_shown and len(live) > 1 and street < record.street == RIVER and pot > 0):
        return
    check_cards(record)
    if max(bets.values()) > max(bets[player] for player in live) or sum(bets.values()) > pot:
        return
    offered = showdown(record, live, bets, record.boards[0][:street], pot, rake).expected
    runs = [showdown(record, live, bets, board, pot, rake).expected for board in record.boards]
    won = {player: sum((run[player] for run in runs), ZERO) / len(runs) for player in live}
    winners = [player for player in live if won[player]]
    if not set(winners) <= collected.keys() <= set(live):
        return
    from_pot = {player: collected[player] for player in winners}
    if kept_by_the_house := pot - rake - sum(from_pot.values()):
        from_pot[max(winners, key=lambda p: abs(won[p] - collected[p]))] += kept_by_the_house
    cashed = [player for player in collected if collected[player] != from_pot.get(player)]
    if all(abs(collected[p] - offered[p]) <= CASH_OUT_MARGIN * offered[p] + CENT for p in cashed):
        record.collected = from_pot
        for player in cashed:
            credit(record.cash_outs, player, collected[player] - from_pot.get(player, ZERO))


def _award_splash(record: Record, paid_out: Decimal) -> None:
    """The splash is in the printed pot, but not in what the winner is said to collect."""
    if sum(record.collected.values()) + record.cash_drop == paid_out:
        if len(record.collected) != 1:
            raise HandError("Unclear: the hand does not say how its winners shared the splash")
        [winner] = record.collected
        credit(record.collected, winner, record.cash_drop)


LAYOUT = Layout("coinpoker", pattern(r"CoinPoker Hand #(\d+)"), read)
