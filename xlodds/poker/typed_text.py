"""Text as people type and paste it, made plain before it is read."""

import unicodedata

from xlodds import limits

_PLAIN = str.maketrans(
    {
        **dict(zip("♣♧♦♢♥♡♠♤❤", "ccddhhssh", strict=True)),
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
        **dict.fromkeys("\"'`‘’\u201a“”„«»", " "),
        # Variation selectors, zero-width characters, direction marks and the soft hyphen.
        **dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"),
    }
)


def plain(text: str) -> str:
    """Suit symbols as letters, one kind of dash and of space, and no quotes."""
    limits.at_most(limits.MOST_CHARACTERS, len(text), "characters")
    if text.isascii() and text.isalnum():
        return text
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())
