"""The Winning network (ACR) until 2019, when every line about a player began with "Player"."""

from decimal import Decimal

from xlodds.histories.games import game_name, variant_of
from xlodds.histories.record import (
    TOURNAMENT_CHIPS,
    ZERO,
    Kind,
    Record,
    cut_off,
    damaged,
)
from xlodds.histories.sites import lines
from xlodds.histories.sites.lines import Event, Grammar
from xlodds.histories.sites.text import (
    AMOUNT,
    Layout,
    pattern,
    read_amount,
    read_cards,
    read_header,
    read_time,
)
from xlodds.histories.sites.tournaments import is_knockout_title, is_later_table

JACKPOT_FEE = Decimal("0.25")  # taken at tables marked JP, and printed nowhere

_GRAMMAR = Grammar(
    rf"\nSeat (\d+): (.+) \(({AMOUNT})\)\.",
    {
        r" folds$": Kind.FOLD,
        r" checks$": Kind.CHECK,
        r" (?:calls|bets|raises|caps) \({amount}\)": Kind.PUT_IN,
        r" allin \({amount}\)": Kind.ALL_IN,
        r" ante \({amount}\)": Kind.ANTE,
        r" has small blind \({amount}\)": Kind.SMALL_BLIND,
        r" has big blind \({amount}\)": Kind.BIG_BLIND,
        r" posts \({amount}\) as a dead bet": Kind.DEAD_BLIND,
        r" (?:posts|straddle) \({amount}\)": Kind.POST,
        r" received card: \[(?P<cards>.*)\]": Event.DEALT,
    },
)
_HEADER = pattern(
    rf"Game started at: (?P<time>.*)\nGame ID: \d+ (?P<low>{AMOUNT})/(?P<high>[\d.,]+) "
    r"(?P<table>.*) \((?P<game>.*)\)$"
)
_TOURNAMENT = pattern(r", Table \d+$")
_TOTALS = pattern(r"\nPot: .*")
_FEE = pattern(r"(?:Rake|fee) {amount}")
_RESULT = pattern(
    r"^\*?Player (.+) (?:shows: .*\[(.*)\]|mucks \(does not show cards\)|does not show cards)\."
    rf" ?Bets: ({AMOUNT})\. Collects: ({AMOUNT})\. "
)


def read(text: str) -> Record:
    body, summary = lines.split_summary(text, "\n------ Summary ------")
    if "\nGame ended at" not in summary:
        raise cut_off()
    if "\nPlayer  " in body:
        raise damaged("a player's name is blank")
    header = read_header(_HEADER, text)
    record = Record(
        game=game_name(header["game"]),
        time=read_time(header["time"]),
        currency=TOURNAMENT_CHIPS if _TOURNAMENT.search(header["table"]) else "USD",
        big_blind=read_amount(header["high"]),
        table=header["table"],
        rake=sum(map(read_amount, _FEE.findall(lines.read_totals(_TOTALS, summary)[0])), ZERO),
        unlisted_fees=JACKPOT_FEE if "JP" in header["table"] else ZERO,
        trips_beat_a_straight=True,
    )
    if record.currency == TOURNAMENT_CHIPS:
        record.multi_table = is_later_table(record.table)
        record.knockout = is_knockout_title(record.table)
    _GRAMMAR.read(record, body.replace("\nPlayer ", "\n"))
    _notice_fixed_limit(record, read_amount(header["low"]))
    for player, cards, paid, collected in _RESULT.findall(summary):
        record.paid[player] = read_amount(paid)
        if cards:
            record.show(player, read_cards(cards))
        if won := read_amount(collected):
            record.collected[player] = won
    return record


def _notice_fixed_limit(record: Record, low_stake: Decimal) -> None:
    """The header does not name the betting. At fixed limit, its first sum is the big blind."""
    posted = [(action.kind, action.amount) for action in record.entries]
    if (Kind.BIG_BLIND, low_stake) in posted and (Kind.SMALL_BLIND, low_stake) not in posted:
        record.game, record.big_blind = f"fl-{variant_of(record.game)}", low_stake


LAYOUT = Layout("winning", pattern(r"Game started at: .{0,50}\s+Game ID: (\d+)"), read)
