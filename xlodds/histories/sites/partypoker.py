"""PartyPoker, which leaves uncalled bets inside the winnings. From 2019 a hand has a summary."""

from datetime import datetime

from xlodds.histories.games import game_name, is_fixed_limit
from xlodds.histories.record import (
    PLAY_MONEY,
    TOURNAMENT_CHIPS,
    ZERO,
    Kind,
    Record,
    credit,
    cut_off,
)
from xlodds.histories.sites import lines
from xlodds.histories.sites.lines import Event, Grammar
from xlodds.histories.sites.text import (
    AMOUNT,
    Layout,
    Site,
    first_group,
    pattern,
    read_amount,
    read_cards,
    read_currency,
    read_header,
    read_time,
)
from xlodds.histories.sites.tournaments import buys_a_bounty, is_knockout_title, is_later_table

_SUM = r" +[\[(] ?{amount}(?: [A-Z]{3})? ?[\])]"  # as in [$1 USD] or (1)
_GRAMMAR = Grammar(
    rf"\n[Ss]eat (\d+): (.+) \( ?({AMOUNT})(?: [A-Z]{{3}})? ?\)",
    {
        r" folds$": Kind.FOLD,
        r" checks$": Kind.CHECK,
        rf" (?:calls|bets|raises){_SUM}": Kind.PUT_IN,
        r" raises .* to {amount}": Kind.PUT_IN_TO,
        rf" is all-In{_SUM}": Kind.ALL_IN,
        rf" posts ante{_SUM}": Kind.ANTE,
        rf" posts small blind{_SUM}": Kind.SMALL_BLIND,
        rf" posts big blind{_SUM}": Kind.BIG_BLIND,
        rf" posts big blind \+ dead{_SUM}": Kind.BOTH_BLINDS,
        r" (?:shows|doesn't show) \[(?P<cards>.*?)\]": Event.SHOW,
        r" wins (?:Lo \()?{amount}(?: [A-Z]{3}| chips)?\)?(?: from the |$)": Event.COLLECT,
    },
    street=r"\*\* Dealing (?:Flop|Turn|River) \*\*[ :]*(.*)",
)
_HEADER = pattern(
    r".*\n(?P<game>.*) - (?P<time>.*)\nTable (?P<table>.*?) +\( ?(?P<money>\w+) Money ?\)"
)
_TIME = pattern(r"([A-Z][a-z]{2})\w* (\d\d?),? (\d\d?:\d\d:\d\d) .*(\d{4})$")
_MONTHS = "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"
_TOURNAMENT = pattern(r"(?:\bTrny: ?|Tournament #)(\d+)")
_SEAT_LABEL = pattern(r"Player\d\d?")  # which newer hands give in place of a name
_LEVEL = pattern(rf"^(?:Blinds\S*?\(|(?=\S+ Tourney )){AMOUNT}/{{amount}}")
_TOTALS = pattern(r"\nMain Pot: (?:.*Rake: {amount})?")
_RESULT = pattern(
    r"^(?P<player>.+?)(?P<cashed_out> Cashed out +| )balance \S+, "
    r"(?:.*?collected {amount})?[^\[\n]*(?:\[(?P<cards>.*?)\])?"
)


def read(text: str) -> Record:
    header = read_header(_HEADER, text)
    body, _, summary = text.partition("\n** Summary **")
    tournament = first_group(_TOURNAMENT, body.partition("\n** Dealing")[0])
    currency = read_currency(body) if header["money"] == "Real" else PLAY_MONEY
    record = Record(
        game=game_name(header["game"]),
        time=_read_time(header["time"]),
        currency=TOURNAMENT_CHIPS if tournament else currency,
        table=header["table"],
        tournament_id=tournament,
        uncalled_in_winnings=True,
    )
    if tournament:
        record.multi_table = "(MTT " in header["game"] or is_later_table(record.table)
        record.knockout = is_knockout_title(record.table) or buys_a_bounty(header["game"])
    if not is_fixed_limit(record.game) and (level := _LEVEL.search(body)):
        record.big_blind = read_amount(level["amount"]) or None
    lines.seat_clockwise(record, _GRAMMAR.read(record, body))
    if summary:
        _read_summary(record, summary)
    elif not record.collected:
        raise cut_off()
    return record


def _read_summary(record: Record, summary: str) -> None:
    rake = lines.read_totals(_TOTALS, summary)["amount"]
    record.rake = read_amount(rake) if rake else ZERO
    for result in _RESULT.finditer(summary):
        if result["amount"]:
            amounts = record.cash_outs if result["cashed_out"].strip() else record.collected
            credit(amounts, result["player"], read_amount(result["amount"]))
        if result["cards"]:
            record.show(result["player"], read_cards(result["cards"]))


def _read_time(text: str) -> datetime | None:
    """As in "Friday, December 03, 23:16:02 CET 2013" or "Sun Feb 19 13:45:49 EST 2023"."""
    if not (found := _TIME.search(text)) or found[1] not in _MONTHS:
        return None
    month, day, clock, year = found.groups()
    return read_time(f"{year}-{_MONTHS.index(month) + 1}-{day} {clock}")


SITE = Site("PartyPoker", is_a_person=lambda player: not _SEAT_LABEL.fullmatch(player))
LAYOUT = Layout("partypoker", pattern(r"\*\*\*\*\* Hand History [Ff]or Game (\w+)"), read)
