"""What all the readers share: hands as excerpts of a file, and amounts, cards and times in text."""

import re
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from xlodds.errors import quoted
from xlodds.histories.games import is_fixed_limit
from xlodds.histories.record import PLAY_MONEY, HandError, Record, cut_off, damaged
from xlodds.poker.cards import Cards, read_card

OPENING = 1000  # characters, enough to tell what a file is
MAX_LINE = 1000  # characters
CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY", "₮": "USDT"}
CURRENCY_WORDS = {"Rs.": "INR", "kr": "kronor"}

_SIGN = f"[{''.join(CURRENCIES)}]"
AMOUNT = rf"(?:{_SIGN}|Rs\. ?)?\d+(?:[.,]\d+|[^\S\n]\d\d\d\b)*(?:[^\S\n]?(?:{_SIGN}|kr\b))?"

_NUMBER = re.compile(r"(\d{1,15}|[1-9]\d{0,2}(?:[.,]\d\d\d){1,4})(?:[.,](\d\d?))?")
_PADDING = re.compile(rf"{_SIGN}|Rs\.|kr|\s")
_CURRENCY_SIGN = re.compile(rf"{_SIGN}|\bRs\.(?= ?\d)|(?<=\d)kr\b")
_CURRENCY_CODE = re.compile(r"\b(?:USD|EUR|GBP|CAD|INR|SEK|NOK|DKK|CNY)\b")
_BLINDS = re.compile(rf"({AMOUNT})/({AMOUNT})(?![/\d.,])")
_CARD = re.compile(r"(?:10|[2-9TJQKA])[cdhs]")
_BETWEEN_CARDS = re.compile(r"[\s\[\],.]+")
_FACE_DOWN = re.compile(r"[-Xx?]*")
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "cdhs")
_TIME = re.compile(r"(\d+)[-/. ](\d\d?)[-/. ](\d+)[ T-]+(\d\d?):(\d\d?)(?::(\d\d?))?")


class Site(NamedTuple):
    """What a site is called, and what the names of its players mean."""

    title: str
    is_a_person: Callable[[str], bool] = bool  # rather than a label for a seat
    screen_name: Callable[[str], str] = str  # the same in every hand
    typed_name: Callable[[str], str] = str  # as people would give it


class Excerpt(NamedTuple):
    """One hand of a file. Reading it gives its record, or raises `HandError`."""

    site: str
    hand_id: str
    read: Callable[[], Record]
    started: str = ""  # tells hands apart where ids repeat
    origin: str = ""  # the site that a tracker's export names


class Layout(NamedTuple):
    """How a site writes hands one after another, as lines of text."""

    site: str
    header: re.Pattern[str]  # where a hand starts, with its id as the group
    read: Callable[[str], Record]  # from the hand's `tidy_lines`
    # For a site whose hands can be read only in the light of the rest of their file.
    reader_for: Callable[[str], Callable[[str], Record]] | None = None

    def headers(self, text: str) -> list[tuple[int, str, "Layout"]]:
        """Where each hand starts, its id, and the layout that reads it."""
        found = [(header.start(), header[1]) for header in self.header.finditer(text)]
        layout = self._replace(read=self.reader_for(text)) if found and self.reader_for else self
        return [(start, hand_id, layout) for start, hand_id in found]


def pattern(source: str) -> re.Pattern[str]:
    """A regular expression for lines, in which {amount} is a group that `read_amount` reads."""
    return re.compile(source.replace("{amount}", f"(?P<amount>{AMOUNT})"), re.MULTILINE)


def tidy_lines(text: str) -> str:
    """A line far longer than any site's is cut short, as patterns take quadratic time on it."""
    return "\n".join([line[:MAX_LINE] for line in map(str.strip, text.splitlines()) if line])


def first_group(wanted: re.Pattern[str], text: str) -> str | None:
    return found[1] if (found := wanted.search(text)) else None


def read_header(header: re.Pattern[str], text: str) -> re.Match[str]:
    if found := header.match(text):
        return found
    if text.count("\n") < 3:
        raise cut_off()
    raise HandError("Unknown language or layout in the hand's header")


@lru_cache(maxsize=1 << 14)
def read_amount(text: str) -> Decimal:
    """No site prints three decimal places, so a mark before three digits groups thousands.

    >>> [str(read_amount(text)) for text in ("$1,289.63", "1 192,48 $", "2.000 €", "$0.1")]
    ['1289.63', '1192.48', '2000', '0.1']
    """
    found = _NUMBER.fullmatch(_PADDING.sub("", text))
    if not found:
        raise damaged(f"{quoted(text)} is not an amount")
    whole = found[1].replace(",", "").replace(".", "")
    return Decimal(f"{whole}.{found[2]}" if found[2] else whole)


@lru_cache(maxsize=256)
def read_currency(stakes: str) -> str:
    if code := _CURRENCY_CODE.search(stakes):
        return code[0]
    sign = _CURRENCY_SIGN.search(stakes)
    return (CURRENCIES | CURRENCY_WORDS)[sign[0]] if sign else PLAY_MONEY


@lru_cache(maxsize=256)
def read_big_blind(stakes: str, game: str) -> Decimal:
    """From blinds, from a limit game's two bets, or from short deck's single button blind."""
    if blinds := _BLINDS.search(stakes):
        big_blind = read_amount(blinds[1 if is_fixed_limit(game) else 2])
    else:
        big_blind = read_amount(only[0] if (only := re.search(AMOUNT, stakes)) else stakes)
    if not big_blind:
        raise damaged("the big blind is nothing")
    return big_blind


@lru_cache(maxsize=1 << 14)
def read_cards(text: str) -> Cards:
    """Every word must be a card, face up or down, so that none is lost unnoticed."""
    words = _BETWEEN_CARDS.split(text.translate(_SUIT_LETTERS))
    face_up = [word for word in words if not _FACE_DOWN.fullmatch(word)]
    for word in face_up:
        if not _CARD.fullmatch(word):
            raise HandError(f"A card that we cannot read: {quoted(word)}")
    return tuple(map(read_card, face_up))


def read_time(text: str) -> datetime | None:
    """The first time in the text, whose date starts with its year or its day."""
    if not (found := _TIME.search(text)):
        return None
    try:
        year, month, day, hour, minute, second = map(int, found.groups("0"))
        if day > year:
            year, day = day, year
        return datetime(year, month, day, hour, minute, second) if year > 1900 else None
    except (ValueError, OverflowError):
        return None
