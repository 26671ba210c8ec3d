"""Winamax, which leaves uncalled bets inside the winnings."""

from collections.abc import Iterator
from decimal import Decimal

from xlodds.histories.games import game_name
from xlodds.histories.record import PLAY_MONEY, TOURNAMENT_CHIPS, ZERO, Entry, Kind, Record
from xlodds.histories.sites import lines
from xlodds.histories.sites.lines import Event, Grammar
from xlodds.histories.sites.text import (
    AMOUNT,
    Layout,
    first_group,
    pattern,
    read_amount,
    read_big_blind,
    read_currency,
    read_header,
    read_time,
)
from xlodds.histories.sites.tournaments import buys_a_bounty, is_later_table, prints_a_bounty
from xlodds.poker.streets import PREFLOP

_GRAMMAR = Grammar(
    rf"\nSeat (\d+): (.+) \(({AMOUNT})(?:, .* bounty)?\)$",
    {
        r" folds$": Kind.FOLD,
        r" checks$": Kind.CHECK,
        r" (?:calls|bets) {amount}": Kind.PUT_IN,
        r" raises .* to {amount}": Kind.PUT_IN_TO,
        r" posts ante {amount}": Kind.ANTE,
        r" posts small blind {amount} out of position": Kind.DEAD_BLIND,
        r" posts big blind {amount} out of position": Kind.POST,
        r" posts small blind {amount}": Kind.SMALL_BLIND,
        r" posts big blind {amount}": Kind.BIG_BLIND,
        rf" {lines.SHOWS}": Event.SHOW,
        r" collected {amount} from": Event.COLLECT,
    },
)
_HEADER = pattern(
    r"Winamax Poker - (?P<tournament>Tournament)?(?P<title>.*) HandId: \S+ - (?P<game>.*) "
    r"\((?P<stakes>.*)\) - (?P<time>.*)\nTable:? '(?P<table>.*)'(?P<play>.*play money)?"
)
_CASH_DROP = pattern(r"\n[\w-]+ to Pot: total {amount}")
_TOURNAMENT_ID = pattern(r"\((\d+)\)#\d+$")
_TOTALS = pattern(r"\nTotal pot .*\| (?:No rake|Rake {amount})")


def read(text: str) -> Record:
    body, summary = lines.split_summary(text)
    header = read_header(_HEADER, text)
    game = game_name(header["game"])
    currency = PLAY_MONEY if header["play"] else read_currency(header["stakes"])
    rake = lines.read_totals(_TOTALS, summary)["amount"]
    record = Record(
        game=game,
        time=read_time(header["time"]),
        currency=TOURNAMENT_CHIPS if header["tournament"] else currency,
        big_blind=read_big_blind(header["stakes"], game),
        table=header["table"],
        tournament_id=first_group(_TOURNAMENT_ID, header["table"]),
        rake=read_amount(rake) if rake else ZERO,
    )
    if header["tournament"]:
        record.multi_table = is_later_table(record.table, first=0)
        record.knockout = buys_a_bounty(header["title"]) or prints_a_bounty(body)
    _GRAMMAR.read(record, body)
    record.cash_drop = sum(map(read_amount, _CASH_DROP.findall(body)), ZERO)
    if "out of position" in body:
        record.entries = list(_with_dead_blinds_apart(record))
    return record


def _with_dead_blinds_apart(record: Record) -> Iterator[Entry]:
    """A dead small blind is counted in its player's raise, and may hold his live big blind too."""
    dead: dict[str, Decimal] = {}
    for street, player, kind, amount in record.entries:
        if kind is Kind.DEAD_BLIND:
            dead[player] = amount
            if record.big_blind and Entry(street, player, Kind.POST, ZERO) in record.entries:
                kind, dead[player] = Kind.BOTH_BLINDS, max(amount - record.big_blind, ZERO)
        elif kind is Kind.PUT_IN_TO and street == PREFLOP:
            amount -= dead.get(player, ZERO)
        yield Entry(street, player, kind, amount)


LAYOUT = Layout(
    "winamax", pattern(r"Winamax Poker - (?:(?!Winamax Poker).)*HandId: #([\d-]+)"), read
)
