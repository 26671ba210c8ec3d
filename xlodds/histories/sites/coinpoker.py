"""CoinPoker, in both its layouts, each of which is PokerStars' with words of its own."""

from decimal import Decimal

from xlodds.histories.games import game_name
from xlodds.histories.record import TOURNAMENT_CHIPS, ZERO, HandError, Kind, Record, credit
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

_GRAMMAR = Grammar(
    pokerstars.SEAT,
    {
        r": posts small blind \(dead\) {amount}": Kind.DEAD_BLIND,
        r": posts auto big blind {amount}": Kind.POST,
        r": posts ante {amount}": Kind.ANTE,
        r": raises {amount} and is all-in": Kind.ALL_IN,
        r": ALLIN {amount}": Kind.ALL_IN,
        r": RETURN {amount}": Event.RETURN,
        **pokerstars.PHRASES,
    },
)
_HEADER = pattern(
    r"CoinPoker Hand #\d+: (?:Tournament #(?P<tournament>\d+),)?(?P<game>.*) "
    rf"\({AMOUNT}/(?P<big_blind>{AMOUNT})[^()]*\) (?P<time>\d{{4}}/.*)\nTable '(?P<table>.*)'"
)
_SPLASH = pattern(r"\n(?:MEGA )?SPLASH dropped {amount}")
_TOTALS = pattern(r"\nTotal pot {amount}(?P<fees>.*)")
_FEE = pattern(r"\| [A-Za-z ]+ {amount}")


def read(text: str) -> Record:
    body, summary = lines.split_summary(text)
    header = read_header(_HEADER, text)
    totals = lines.read_totals(_TOTALS, summary)
    pot = read_amount(totals["amount"])
    rake = sum(map(read_amount, _FEE.findall(totals["fees"])), ZERO)
    record = Record(
        game=game_name(header["game"]),
        time=read_time(header["time"]),
        currency=TOURNAMENT_CHIPS if header["tournament"] else "USDT",
        big_blind=read_amount(header["big_blind"]) or None,
        table=header["table"],
        tournament_id=header["tournament"],
        double_board="with two boards" in summary,
        cash_drop=sum(map(read_amount, _SPLASH.findall(body)), ZERO),
        pot=pot,
        rake=rake,
    )
    if record.tournament_id:
        record.multi_table = is_later_table(record.table)
        record.knockout = is_knockout_title(header["game"]) or prints_a_bounty(body)
    lines.seat_clockwise(record, _GRAMMAR.read(record, body))
    if record.cash_drop:
        _award_splash(record, pot - rake)
    return record


def _award_splash(record: Record, paid_out: Decimal) -> None:
    """The splash is in the printed pot, but not in what the winner is said to collect."""
    if sum(record.collected.values()) + record.cash_drop == paid_out:
        if len(record.collected) != 1:
            raise HandError("Unclear: the hand does not say how its winners shared the splash")
        [winner] = record.collected
        credit(record.collected, winner, record.cash_drop)


LAYOUT = Layout("coinpoker", pattern(r"CoinPoker Hand #(\d+)"), read)
