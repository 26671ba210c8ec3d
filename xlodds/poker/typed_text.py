"""Text as people type and paste it, normalized before it is read."""

import re
import unicodedata

from xlodds import limits
from xlodds.errors import UnreadableError, quoted

_NUMBER = re.compile(r"[+-]?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d*)?(?:[eE][+-]?\d+)? ?%?")
_PERHAPS_DECIMAL = re.compile(r"[+-]?0,.*")
_PERHAPS_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")
_PLAYING_CARDS = {  # Unicode has a knight between the jack and the queen
    chr(0x1F0A1 + 16 * row + column): rank + suit
    for row, suit in enumerate("shdc")
    for column, rank in enumerate("A23456789TJ-QK")
    if rank != "-"
}
_PLAIN = str.maketrans(
    {
        **_PLAYING_CARDS,
        **dict(zip("♣♧♦♢♥♡♠♤❤", "ccddhhssh", strict=True)),
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
        **dict.fromkeys("\"'`‘’\u201a“”„«»", " "),
        # Variation selectors, zero-width characters, direction marks and the soft hyphen.
        **dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"),
    }
)


def plain(text: str) -> str:
    """Suit symbols as letters, one kind of dash and of space, and no quotes."""
    return " ".join(plain_symbols(text).split())


def plain_symbols(text: str, limit: int = limits.MAX_CHARACTERS) -> str:
    """Like `plain`, but it keeps line breaks and runs of spaces."""
    limits.at_most(limit, len(text), "characters")
    if text.isascii() and text.isalnum():
        return text
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def read_number(text: str) -> float:
    """A number, a percentage or an amount of money.

    A point is decimal and a comma separates thousands. Text that reads differently where they are
    the other way round, such as 2.500 or 0,500, is refused.
    """
    typed = plain(text)
    digits = _without_currency(typed)
    if _PERHAPS_THOUSANDS.fullmatch(digits):
        raise UnreadableError(
            f"{quoted(typed)} could be {float(digits):g} or {digits.replace('.', '')}: "
            "write one of those, or enter it as a number and not as text."
        )
    if not _NUMBER.fullmatch(digits) or _PERHAPS_DECIMAL.match(digits):
        raise UnreadableError(f"{quoted(typed)} is not a number.")
    return float(digits.replace(",", "").rstrip("%")) / (100 if "%" in digits else 1)


def read_flag(value: object) -> bool:
    """True or false, from a truth value, 1 or 0, or a word. Nothing at all is false."""
    word = "" if value is None else plain(str(value)).lower().removesuffix(".0")
    if word not in ("true", "yes", "1", "false", "no", "0", ""):
        raise UnreadableError(f"{quoted(word)} is neither TRUE nor FALSE.")
    return word in ("true", "yes", "1")


def _without_currency(text: str) -> str:
    """Without one currency sign before or after the digits."""
    found = re.fullmatch(r"([+-]?)(\D) ?(.*)", text)
    if found and unicodedata.category(found[2]) == "Sc":
        return found[1] + found[3]
    return text[:-1].rstrip() if text and unicodedata.category(text[-1]) == "Sc" else text
