"""PokerNow, whose log is a CSV file of entries, newest first, that never names the hero."""

import csv
from collections import Counter
from functools import partial
from itertools import groupby
from typing import NamedTuple

from xlodds.histories.files import FileError
from xlodds.histories.games import game_name
from xlodds.histories.record import TOURNAMENT_CHIPS, ZERO, Kind, Record, credit, cut_off, damaged
from xlodds.histories.sites.lines import Event, Grammar
from xlodds.histories.sites.text import (
    AMOUNT,
    OPENING,
    Excerpt,
    Site,
    pattern,
    read_amount,
    read_cards,
    read_time,
)

# The log names no currency. A cash game is played either with cents or for whole chips.
CENTS, WHOLE_CHIPS = "PokerNow cash", "PokerNow chips"

MIN_RISES = 2  # of the blinds, in a tournament

_SEATS = pattern(rf'#(\d+) "(.+?)" \(({AMOUNT})\)(?= \| #|$)')
_GRAMMAR = Grammar(
    _SEATS.pattern,
    {
        r" folds$": Kind.FOLD,
        r" checks$": Kind.CHECK,
        r" \D*{amount}.* \(bomb pot bet\)": Kind.ANTE,
        r" (?:calls|bets|raises to) {amount}": Kind.PUT_IN_TO,
        r" posts an ante of {amount}": Kind.ANTE,
        r" posts a small blind of {amount}": Kind.SMALL_BLIND,
        r" posts a big blind of {amount}": Kind.BIG_BLIND,
        r" posts a missing small blind of {amount}": Kind.DEAD_BLIND,
        r" posts a missed big blind of {amount}": Kind.POST_TO,
        r" posts a straddle of {amount}": Kind.STRADDLE,
        r" shows a (?P<cards>.*)": Event.SHOW,
        r" collected {amount} from pot": Event.COLLECT,
    },
    street=r"(?:Flop|Turn|River)(?: \(second \w+\))?:(.*)",
)
_COLUMNS = pattern(r'(?i)^\W*entry[" ]*([,;\t])[" ]*at\b')
_START = pattern(r"-- starting hand #(\d+) +(?:\(id: (\w+)\))?(.*?)(?:\(dealer|\(dead button|--$)")
_QUOTED_NAME = pattern(r'(^|returned to )"(.+ @ [\w-]+)"')
_OWN_CARDS = pattern(r"^Your hand is (.*)")
_SHOWN = pattern(r'^"(.+)" shows a (.*)')
_POSTED_BIG_BLIND = pattern(r'" posts a big blind of {amount}$')  # not one that is all in
_NEW_BIG_BLIND = pattern(r"^The game's big blind was changed from \S+ to {amount}")
_BOUNTY = pattern(r'^"(.+)" paid {amount} for the 7-2 bounty to "(.+)"$')
_NEW_ID = pattern(r'^The player ".*" changed the ID from ([\w-]+) to ([\w-]+)')
_ENTRANT = pattern(r'^The player ".*" is in the tournament')
_CENTS = pattern(r"^Player stacks: .*\.\d\d\)")
_BUY_IN = pattern(
    r"^The (?:admin approved the player|player .* (?:requested a seat|joined the game))"
)


class _Hand(NamedTuple):
    hand_id: str
    started: str
    game: str
    entries: list[str]


class _Log:
    """What can be told only from the whole log."""

    def __init__(self, text: str, hands: list[_Hand]) -> None:
        self._first_ids: dict[str, str] = {}
        for old, new in _NEW_ID.findall(text):
            self._first_ids[new] = self._first_ids.get(old, old)
        self.hero = self._hero(hands)
        self.big_blinds = _big_blinds(hands)
        self.currency = _currency(text, self.big_blinds)

    def identity(self, player: str) -> str:
        """A player may change name, and gets a new id after the @ on logging in."""
        own_id = player.rpartition(" @ ")[2]
        return self._first_ids.get(own_id, own_id)

    def _hero(self, hands: list[_Hand]) -> str | None:
        """The identity of whoever shows the cards of "Your hand is"."""
        showings: Counter[str] = Counter()
        for hand in hands:
            text = "\n".join(hand.entries)
            if own := _OWN_CARDS.search(text):
                held = set(own[1].split(", "))
                for player, cards in _SHOWN.findall(text):
                    if held.intersection(cards.removesuffix(".").split(", ")):
                        showings[self.identity(player)] += 1
        return showings.most_common(1)[0][0] if showings else None


def split(text: str) -> list[Excerpt]:
    if not (columns := _COLUMNS.search(text, 0, OPENING)):
        return []
    rows = _rows_in_order(text[columns.end() :], columns[1])
    hands: list[_Hand] = []
    for entry, time, *_ in rows:
        if start := _START.match(entry):
            hands.append(_Hand(start[2] or start[1], time, start[3].strip(" ()"), []))
        if hands:  # cards may be shown after the entry that ends the hand
            hands[-1].entries.append(entry)
    if not hands:
        raise FileError("A PokerNow log with no hands in it")
    log = _Log("\n".join(row[0] for row in rows), hands)
    return [
        Excerpt("pokernow", hand.hand_id, partial(_read, log, hand, big_blind), hand.started)
        for hand, big_blind in zip(hands, log.big_blinds, strict=True)
    ]


def _rows_in_order(text: str, delimiter: str) -> list[list[str]]:
    """A line is read by itself, so that one that is cut off cannot swallow the next."""
    reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [next(reader([line])) for line in text.splitlines()[1:]]
    except csv.Error as error:
        raise FileError(f"A damaged PokerNow log: {error}") from None
    rows = [row for row in reversed(rows) if len(row) > 2]
    # A spreadsheet that saves the file rounds the column of order, but keeps the rows' own.
    if all(row[2].isdigit() for row in rows):
        rows.sort(key=lambda row: row[2].zfill(20))
    return rows


def _big_blinds(hands: list[_Hand]) -> list[str]:
    """The table's big blind in each hand, though a bomb pot or a short stack does not post it."""
    in_force, big_blinds = "", []
    for hand in hands:
        text = "\n".join(hand.entries)
        if posted := _POSTED_BIG_BLIND.search(text):
            in_force = posted["amount"]
        big_blinds.append(in_force)
        *_, in_force = in_force, *_NEW_BIG_BLIND.findall(text)
    first = next(filter(None, big_blinds), "")
    return [big_blind or first for big_blind in big_blinds]


def _currency(log: str, big_blinds: list[str]) -> str:
    """Only a cash game has cents. Its players buy in, and its blinds do not keep on rising."""
    if _CENTS.search(log):
        return CENTS
    levels = [int(level) for level, _ in groupby(big_blinds) if level.isdecimal()]
    rising = len(levels) > MIN_RISES and levels == sorted(levels)
    cash = _BUY_IN.search(log) and not rising and not _ENTRANT.search(log)
    return WHOLE_CHIPS if cash else TOURNAMENT_CHIPS


def _read(log: _Log, hand: _Hand, big_blind: str) -> Record:
    text = "\n".join(hand.entries)
    if "\n-- ending hand" not in text:
        raise cut_off()
    record = Record(
        game=game_name(hand.game),
        time=read_time(hand.started),
        currency=log.currency,
        big_blind=read_amount(big_blind or "0") or None,
        rake=ZERO,
        double_board="(second board)" in text,
    )
    seated: dict[str, str] = {log.identity(name): name for _, name, _ in _SEATS.findall(text)}

    def as_seated(name: str) -> str:
        return seated.get(log.identity(name), name)

    _GRAMMAR.read(record, _QUOTED_NAME.sub(lambda found: found[1] + as_seated(found[2]), text))
    for payer, amount, winner in dict.fromkeys(_BOUNTY.findall(text)):  # each once
        credit(record.side_payments, as_seated(payer), -read_amount(amount))
        credit(record.side_payments, as_seated(winner), read_amount(amount))
    if not record.side_payments.keys() <= record.stacks.keys():
        raise damaged("a player with no seat has a part in the bounty")
    own = read_cards(" ".join(_OWN_CARDS.findall(text)))
    if not log.hero:
        record.unclaimed_cards = own
    elif hero := seated.get(log.hero):
        record.hero = hero
        if own:
            record.show(hero, own)
    return record


SITE = Site("PokerNow", typed_name=lambda player: player.rpartition(" @ ")[0])
