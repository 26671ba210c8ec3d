"""PokerStars, and its skin Betfair. GGPoker and PPPoker's converters follow its layout."""

import sys

from xlodds.histories.games import game_name
from xlodds.histories.record import TOURNAMENT_CHIPS, ZERO, HandError, Kind, Record, credit, damaged
from xlodds.histories.sites import lines
from xlodds.histories.sites.lines import Event, Grammar, Phrases
from xlodds.histories.sites.text import (
    AMOUNT,
    Layout,
    pattern,
    read_amount,
    read_big_blind,
    read_currency,
    read_header,
    read_time,
)
from xlodds.histories.sites.tournaments import (
    buys_a_bounty,
    is_knockout_title,
    is_later_table,
    prints_a_bounty,
)

SEAT = rf"\nSeat (\d+): (.+) \(({AMOUNT}) in chips"
PHRASES: Phrases = {
    r": folds(?: \[.*\])?$": Kind.FOLD,
    r": checks$": Kind.CHECK,
    r": (?:calls|bets) {amount}": Kind.PUT_IN,
    r": raises .* to {amount}": Kind.PUT_IN_TO,
    r": posts the ante {amount}": Kind.ANTE,
    r": posts small blind {amount}": Kind.SMALL_BLIND,
    r": posts big blind {amount}": Kind.BIG_BLIND,
    r": posts small & big blinds {amount}": Kind.BOTH_BLINDS,
    r": posts button blind {amount}": Kind.POST,
    r": (?:posts )?straddle {amount}": Kind.STRADDLE,
    rf": {lines.SHOWS}": Event.SHOW,
    r" collected {amount} from": Event.COLLECT,
    r" cashed out the hand for {amount}": Event.CASH_OUT,
}

_GRAMMAR = Grammar(SEAT, PHRASES)
_HEADER = pattern(
    r".*?#\w+: +(?:(?:\{.*?\} +)?(?:Zoom )?Tournament #(?P<tournament>\d+),)?"
    r"(?P<game>.*?)(?: - (?:Match Round \w+, )?Level ?\w+)? ?\((?P<stakes>[^()]*\d[^()]*)\)\)? ?"
    r"(?:\[\w+ ID: \w+\] )?- (?P<time>\d{4}/.*)\n(?:Table '(?P<table>.*)')?"
)
_TOTALS = pattern(r"\nTotal pot:? {amount}.*\| Rake (?P<rake>(?:Rs\. )?\S+)")
_WON = pattern(r"won \({amount}\)")
_NOT_AWARDED = pattern(r"^Seat (\d+): .*\] (.*)\(pot not awarded")


def read(text: str) -> Record:
    if "\nHand cancelled" in text:
        raise HandError("Cancelled")
    body, summary = lines.split_summary(text)
    record = record_from_header(text)
    seats = _GRAMMAR.read(record, body)
    lines.read_summary_cards(record, seats, summary)
    record.rake = read_amount(lines.read_totals(_TOTALS, summary)["rake"])
    if record.cash_outs or "cashed out)" in summary:
        _read_forfeits(record, seats, body, summary)
    return record


def record_from_header(text: str) -> Record:
    header = read_header(_HEADER, text)
    game = game_name(f"{header['game']} ({header['stakes']})")
    record = Record(
        game=game,
        time=read_time(header["time"]),
        currency=TOURNAMENT_CHIPS if header["tournament"] else read_currency(header["stakes"]),
        big_blind=read_big_blind(header["stakes"], game),
        table=sys.intern(header["table"] or ""),
        tournament_id=header["tournament"],
    )
    if record.tournament_id:
        title = header["game"]
        record.multi_table = is_later_table(record.table)
        record.knockout = is_knockout_title(title) or buys_a_bounty(title) or prints_a_bounty(text)
    return record


def _read_forfeits(record: Record, seats: dict[str, str], body: str, summary: str) -> None:
    """A winner who has cashed out leaves the pot to the house, and only the summary says so."""
    if body.count(" cashed out the hand") != summary.count("cashed out)"):
        raise damaged("the summary has other cash-outs than the hand")
    for number, results in _NOT_AWARDED.findall(summary):
        player = seats.get(number, "")
        forfeit = sum(map(read_amount, _WON.findall(results))) - record.collected.get(player, ZERO)
        credit(record.collected, player, forfeit)
        credit(record.cash_outs, player, -forfeit)


LAYOUTS = [
    Layout(site, pattern(rf"{brand} (?:Zoom |Home Game )?(?:Hand|Game) #(\d+)"), read)
    for brand, site in {
        "PokerStars": "pokerstars",
        "Betfair": "pokerstars",
        "PPPoker": "pppoker",
    }.items()
]
