"""888, which prints no pot, no rake and no uncalled bets, and writes tournament chips with $."""

import re
from functools import partial

from xlodds.histories.games import game_name
from xlodds.histories.record import PLAY_MONEY, TOURNAMENT_CHIPS, Kind, Record, cut_off
from xlodds.histories.sites.lines import Event, Grammar, check_last_line
from xlodds.histories.sites.text import (
    AMOUNT,
    Layout,
    pattern,
    read_amount,
    read_currency,
    read_header,
    read_time,
)
from xlodds.histories.sites.tournaments import buys_a_bounty, is_later_table

_GRAMMAR = Grammar(
    rf"\nSeat (\d+): (.+) \( ({AMOUNT}) \)",
    {
        r" folds$": Kind.FOLD,
        r" checks$": Kind.CHECK,
        r" (?:calls|bets|raises) \[{amount}\]": Kind.PUT_IN,
        r" posts ante \[{amount}\]": Kind.ANTE,
        r" posts small blind \[{amount}\]": Kind.SMALL_BLIND,
        r" posts big blind \[{amount}\]": Kind.BIG_BLIND,
        r" posts dead blind \[{amount}\]": Kind.DEAD_BLIND,
        r" posts live blind \[{amount}\]": Kind.POST,
        r" (?:shows|mucks) \[(?P<cards>.*)\]": Event.SHOW,
        r" collected \[ {amount} \]": Event.COLLECT,
    },
    street=r"\*\* Dealing (?:flop|turn|river) \*\*(.*)",
)
_HEADER = pattern(
    rf".*\n.*?/(?P<big_blind>{AMOUNT}) Blinds (?P<game>.*) - \*\*\*(?P<time>.*)\n"
    r"(?:Tournament #(?P<tournament>\d+)(?=(?P<buy_in>.*)))?(?:(?:.* - )?Table (?P<table>.*?)|.*?)"
    r"(?: \d+ Max)? \((?P<money>[^(]*)\)$"
)
_UNFINISHED = pattern(r" collected \[[^\]]*$")
_DEAD_AND_LIVE = pattern(r"^(.+) posts dead blind \[(.*) \+ (.*)\]")


# Cards are in the client's language, even where the actions are in English. Russian is in
# Windows-1251, which decodes as the accented letters.
_CARDS = pattern(r"^((?:\*\* Dealing|Dealt to|.* (?:shows|mucks)).*?)\[ (.*) \]$")
_CARD = pattern(r"\b(10|Kn|\w)(\w+)")
_SPANISH_CARD = pattern(r"[\[,] \w[pt](?=,| \])")
_ENGLISH_CARD = pattern(r"[\[,] \w[hs](?=,| \])")
_RANKS = {"E": "A", "D": "Q", "Kn": "J"} | dict(zip("ТКДВÒÊÄÂ", "AKQJAKQJ", strict=True))
_SUITS = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_SPANISH_SUITS = {"t": "c", "c": "h", "p": "s"}


def read(text: str, spanish_file: bool = False) -> Record:
    header = read_header(_HEADER, text)
    currency = read_currency(header["big_blind"]) if "Real" in header["money"] else PLAY_MONEY
    record = Record(
        game=game_name(header["game"]),
        time=read_time(header["time"]),
        currency=TOURNAMENT_CHIPS if header["tournament"] else currency,
        big_blind=read_amount(header["big_blind"]) or None,  # BLAST ends in all-ins with no blinds
        table=header["table"] or "",
        tournament_id=header["tournament"],
    )
    if record.tournament_id:
        record.multi_table = is_later_table(record.table)
        record.knockout = buys_a_bounty(header["buy_in"])
    text = _with_english_cards(text, spanish_file)
    # The summary has the showdown, in lines like the others.
    one_blind_a_line = r"\1 posts dead blind [\2]\n\1 posts live blind [\3]"
    _GRAMMAR.read(record, _DEAD_AND_LIVE.sub(one_blind_a_line, text))
    if "\n** Summary **" not in text:
        raise cut_off()
    check_last_line(record, text, " collected ", _UNFINISHED)
    return record


def _with_english_cards(text: str, spanish_file: bool) -> str:
    """In Spanish, c is hearts. A hand with only c and d is in the language of its file."""
    spanish = _SPANISH_CARD.search(text) or (spanish_file and not _ENGLISH_CARD.search(text))
    suits = _SPANISH_SUITS if spanish else _SUITS

    def english(card: re.Match[str]) -> str:
        return _RANKS.get(card[1], card[1]) + suits.get(card[2], card[2])

    return _CARDS.sub(lambda line: f"{line[1]}[ {_CARD.sub(english, line[2])} ]", text)


LAYOUT = Layout(
    "888",
    pattern(r"\*\*\*\*\* \S+ (?:Snap Poker |BLAST )?Hand History for Game (\d+)"),
    read,
    lambda file: partial(read, spanish_file=bool(_SPANISH_CARD.search(file))),
)
