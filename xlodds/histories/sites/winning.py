"""The Winning network (ACR), from 2019 on."""

from xlodds.histories.games import game_name
from xlodds.histories.record import TOURNAMENT_CHIPS, ZERO, Kind, Record, credit
from xlodds.histories.sites import lines
from xlodds.histories.sites.lines import Event, Grammar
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
from xlodds.histories.sites.tournaments import is_knockout_title, is_later_table, prints_a_bounty

_GRAMMAR = Grammar(
    rf"\nSeat (\d+): (.+) \(({AMOUNT})\)",
    {
        r" folds$": Kind.FOLD,
        r" checks$": Kind.CHECK,
        r" (?:calls|bets|caps) {amount}": Kind.PUT_IN,
        r" raises .* to {amount}": Kind.PUT_IN_TO,
        r" posts ante {amount}": Kind.ANTE,
        r" posts the small blind {amount}": Kind.SMALL_BLIND,
        r" posts the big blind {amount}": Kind.BIG_BLIND,
        r" posts dead {amount}": Kind.BOTH_BLINDS,
        r" posts {amount}": Kind.POST,
        rf" {lines.SHOWS}": Event.SHOW,
        r" collected {amount} from": Event.COLLECT,
    },
)
_HEADER = pattern(
    r"Hand #\d+ - (?:(?P<title>.*)Tournament #(?P<tournament>\d+) - )?(?P<game>.*?) - "
    r"(?:Level \d+ )?(?P<stakes>.*?)- (?P<time>\d{4}/.*)\n"
    r"(?:Table ')?(?P<table>.*?)'?(?: \d+-max.*)?$"
)
_TOTALS = pattern(r"\nTotal pot .*")
_FEE = pattern(r"\| [A-Za-z ]+ {amount}")
_WON = pattern(r"^Seat (\d+): .* and won {amount}")


def read(text: str) -> Record:
    body, summary = lines.split_summary(text)
    header = read_header(_HEADER, text)
    game = game_name(header["game"])
    record = Record(
        game=game,
        time=read_time(header["time"]),
        currency=TOURNAMENT_CHIPS if header["tournament"] else read_currency(header["stakes"]),
        big_blind=read_big_blind(header["stakes"], game),
        table=header["table"],
        tournament_id=header["tournament"],
        rake=sum(map(read_amount, _FEE.findall(lines.read_totals(_TOTALS, summary)[0])), ZERO),
        trips_beat_a_straight=True,
    )
    if record.tournament_id:
        record.multi_table = is_later_table(record.table)
        record.knockout = is_knockout_title(header["title"]) or prints_a_bounty(body)
    seats = _GRAMMAR.read(record, body)
    lines.read_summary_cards(record, seats, summary)
    # The summary can be wrong when a hand is run twice, but with no showdown it is all there is.
    if not record.collected:
        for number, amount in _WON.findall(summary):
            credit(record.collected, seats.get(number, ""), read_amount(amount))
    return record


LAYOUT = Layout("winning", pattern(r"Hand #(\d+) - "), read)
