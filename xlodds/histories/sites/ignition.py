"""Ignition, Bovada and Bodog, which name players by position and show everybody's cards."""

from xlodds.histories.games import game_name
from xlodds.histories.record import CHOSEN, TOURNAMENT_CHIPS, Entry, Kind, Record, damaged
from xlodds.histories.sites import lines
from xlodds.histories.sites.lines import Event, Grammar
from xlodds.histories.sites.text import (
    AMOUNT,
    Layout,
    Site,
    first_group,
    pattern,
    read_amount,
    read_big_blind,
    read_cards,
    read_currency,
    read_header,
    read_time,
)
from xlodds.histories.sites.tournaments import MAX_SEATS, is_later_table, prints_a_bounty
from xlodds.poker.streets import PREFLOP

HERO = "[ME]"  # after a position, which changes with every hand

_GRAMMAR = Grammar(
    rf"\nSeat (\d+): (.+) \(({AMOUNT}) in chips",
    {
        r" : Fold": Kind.FOLD,
        r" : Checks": Kind.CHECK,
        r" : (?:Calls?|Bets) {amount}": Kind.PUT_IN,
        r" : (?:Raises|All-in\(raise\)) (?:.* to )?{amount}": Kind.PUT_IN_TO,
        r" : All-in {amount}": Kind.ALL_IN,
        r" : Ante chip {amount}": Kind.ANTE,
        r" : (?:Ante/)?Small [Bb]lind {amount}": Kind.SMALL_BLIND,
        r" : Big [Bb]lind(?:/Bring in)? {amount}": Kind.BIG_BLIND,
        r" : Posts dead chip {amount}": Kind.BOTH_BLINDS,
        r" : Posts chip {amount}": Kind.POST,
        r" : Card dealt to a spot \[(?P<cards>.*)\]": Event.SHOW,
        r" : Return uncalled portion of bet {amount}": Event.RETURN,
        r" : Hand [Rr]esult(?:-Side [Pp]ot)? {amount}": Event.COLLECT,
    },
    street=r"(?:\*\*\* (?:FLOP|TURN|RIVER) \*\*\*|Card dealt to table)(.*)",
)
_HEADER = pattern(
    r".*? Hand #\d+:? +(?:(?:TBL|Zone Poker ID)#(?P<table>\d+) )?(?P<game>.*?)"
    r"(?:Level \d+ \((?P<blinds>.*)\).*)? - (?P<time>\d{4}-.*)"
)
_TOURNAMENT_ID = pattern(r"Tournament #([\w-]+)")
_TOURNAMENT_TABLE = pattern(r"TBL#(\d+)")
_SEAT_NUMBER = pattern(r"\nSeat (\d{1,9}): ")
_TOTALS = pattern(rf"\nTotal Pot\(({AMOUNT})\)(?: \| Rake \(({AMOUNT})\))?")
_BOARD = pattern(r"\nBoard \[(.*)\]")
_TIMEOUT = pattern(r"(?: chip info)?\(timeout\)|-timeout(?=\))")
_EARLY_ALL_IN = pattern(r"^(.+) : All-in ")


def read(text: str) -> Record:
    body, summary = lines.split_summary(text.replace("  [ME]", " [ME]"))
    header = read_header(_HEADER, text)
    game = game_name(header["game"])
    record = Record(
        game=game,
        time=read_time(header["time"]),
        currency=TOURNAMENT_CHIPS if "Tournament" in header["game"] else read_currency(body),
        big_blind=read_big_blind(header["blinds"], game) if header["blinds"] else None,
        table=header["table"] or first_group(_TOURNAMENT_TABLE, header["game"]) or "",
        tournament_id=first_group(_TOURNAMENT_ID, header["game"]),
    )
    if record.tournament_id:
        entrant = max(map(int, _SEAT_NUMBER.findall(body)), default=0)  # as a seat is numbered
        record.multi_table = entrant > MAX_SEATS or is_later_table(record.table)
        record.knockout = prints_a_bounty(body)
    _GRAMMAR.read(record, _name_forced_all_ins(_TIMEOUT.sub("", body)))
    record.hero = next((player for player in record.stacks if player.endswith(HERO)), None)
    if totals := _TOTALS.search(summary):
        record.pot = read_amount(totals[1])
        record.rake = read_amount(totals[2]) if totals[2] else None
    if not record.boards and (board := _BOARD.search(summary)) and (cards := read_cards(board[1])):
        record.boards = [cards]
        record.entries = _with_streets(record)
    return record


def _name_forced_all_ins(body: str) -> str:
    """An ante or a blind that takes a player's last chips is printed as a bare "All-in"."""
    posts, deal, play = body.partition("\n*** HOLE CARDS ***")
    for player in _EARLY_ALL_IN.findall(posts):
        if " : Ante chip" in posts and f"\n{player} : Ante chip" not in posts:
            post = "Ante chip"
        elif player.startswith("Big Blind"):
            post = "Big blind"
        else:
            post = "Small blind"
        posts = posts.replace(f"\n{player} : All-in ", f"\n{player} : {post} ")
    return posts + deal + play


def _with_streets(record: Record) -> list[Entry]:
    """Some hands of 2012 mark no streets. One ends when everybody has answered the last bet."""
    can_bet = {action.player for action in record.entries}
    to_act, street, opened = set(can_bet), PREFLOP, True
    actions = []
    for _, player, kind, amount in record.entries:
        if not to_act:
            if street == record.street:
                raise damaged("there is more betting than the board allows")
            to_act, street, opened = set(can_bet), street.next, False
        if kind is Kind.PUT_IN_TO or (amount and not opened):
            to_act, opened = set(can_bet), True
        if kind in CHOSEN:
            to_act.discard(player)
        if kind in (Kind.FOLD, Kind.ALL_IN) or amount == record.stacks[player]:
            can_bet.discard(player)
        actions.append(Entry(street, player, kind, amount))
    return actions


def _screen_name(player: str) -> str:
    return HERO if player.endswith(f" {HERO}") else player


SITE = Site("Ignition", lambda _: False, _screen_name, _screen_name)
# Apart, because a pattern with a fixed start is found ten times as fast.
LAYOUTS = [
    Layout("ignition", pattern(rf"{brand} Hand #(\d+)"), read)
    for brand in ("Ignition", "Bovada", r"Bodog(?:\.\w+)?")
]
