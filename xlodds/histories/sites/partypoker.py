"""PartyPoker, which leaves uncalled bets inside the winnings. From 2019 a hand has a summary."""

from datetime import datetime
from decimal import Decimal

from xlodds.histories.games import game_name, is_fixed_limit
from xlodds.histories.record import (
    CHOSEN,
    PLAY_MONEY,
    TOURNAMENT_CHIPS,
    UNKNOWN_STACK,
    ZERO,
    Entry,
    Kind,
    Record,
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
from xlodds.poker.streets import PREFLOP

ROUNDED_CHIPS = 1_000_000  # newer hands round to about seven figures: a chip in this many

_BLINDS = Kind.SMALL_BLIND, Kind.BIG_BLIND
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
        rf" posts button blind{_SUM}": Kind.POST,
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
_LEVEL = pattern(rf"^(?:Blinds\S*?\(|(?=\S+ Tourney ))(?P<small>{AMOUNT})/{{amount}}")
_BUTTON = pattern(r"Seat (\d{1,9}) is the button")
_BUTTON_BLIND = pattern(rf" posts button blind{_SUM}")
_SEAT_WITH_CODE = pattern(r"^Seat .* [A-Z]{3} ?\)$")
_WINS_WITHOUT_CODE = pattern(r" wins (?!.*\d [A-Z]{3}(?:\)? from the |$))")
_JOINED = pattern(r"^(.+) has joined the table\.$")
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
    level = None if is_fixed_limit(record.game) else _LEVEL.search(body)
    if blind := level or _BUTTON_BLIND.search(body):
        record.big_blind = read_amount(blind["amount"]) or None
    seats = _read_play(record, body)
    if tournament and level and not any(entry.kind in _BLINDS for entry in record.entries):
        button = first_group(_BUTTON, body) or "0"
        _post_blinds(
            record, seats, button, read_amount(level["small"]), read_amount(level["amount"])
        )
    if summary:
        _read_summary(record, summary)
        if tournament:
            record.rounding = sum(record.stacks.values(), ZERO) // ROUNDED_CHIPS
    elif not record.collected:
        raise cut_off()
    elif not tournament and _SEAT_WITH_CODE.search(body):
        lines.check_last_line(record, body, " wins ", _WINS_WITHOUT_CODE)
    return record


def _read_play(record: Record, body: str) -> dict[str, str]:
    """A player who has just joined a cash table may be dealt in, with no line for his seat."""
    joined = [] if record.tournament_id else _JOINED.findall(body)
    newcomers = [player for player in joined if f": {player} (" not in body]
    record.stacks = dict.fromkeys(newcomers, UNKNOWN_STACK)
    seats = _GRAMMAR.read(record, body)
    lines.seat_clockwise(record, seats)
    if newcomers:
        _seat_by_turns(record, newcomers)
    return seats


def _seat_by_turns(record: Record, newcomers: list[str]) -> None:
    """Each sits after the player whose turn comes before. Only an all-in shows a stack."""
    blinds = [entry for entry in record.entries if entry.kind in _BLINDS]
    first = {entry.kind: entry.player for entry in reversed(blinds)}
    choices = (entry.player for entry in record.entries if entry.kind in CHOSEN)
    turns = list(dict.fromkeys([*(first[kind] for kind in _BLINDS if kind in first), *choices]))
    seated = list(record.stacks.items())
    for turn, player in enumerate(turns):
        if player in newcomers:
            own = [entry for entry in record.entries if entry.player == player]
            all_in = any(entry.kind is Kind.ALL_IN for entry in own)
            stack = sum((entry.amount for entry in own), ZERO) if all_in else UNKNOWN_STACK
            places = {name: place for place, (name, _) in enumerate(seated)}
            before = [name for name in turns[turn:] + turns[:turn] if name in places]
            seated.insert(places[before[-1]] + 1 if before else 0, (player, stack))
    record.stacks = dict(seated)


def _post_blinds(
    record: Record, seats: dict[str, str], button: str, small: Decimal, big: Decimal
) -> None:
    """Some tournaments print no posting of blinds. The chips add up only if these are right."""
    order = sorted(seats, key=lambda seat: (seat.zfill(3) <= button.zfill(3), seat.zfill(3)))
    players = [seats[seat] for seat in (reversed(order) if len(order) == 2 else order)]
    antes = {entry.player: entry.amount for entry in record.entries if entry.kind is Kind.ANTE}
    record.entries[len(antes) : len(antes)] = [
        Entry(PREFLOP, player, kind, min(blind, record.stacks[player] - antes.get(player, ZERO)))
        for player, kind, blind in zip(players, _BLINDS, (small, big), strict=False)
    ]


def _read_summary(record: Record, summary: str) -> None:
    rake = lines.read_totals(_TOTALS, summary)["amount"]
    record.rake = read_amount(rake) if rake else ZERO
    for result in _RESULT.finditer(summary):
        if result["amount"]:
            amounts = record.cash_outs if result["cashed_out"].strip() else record.collected
            amounts[result["player"]] = read_amount(result["amount"])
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
