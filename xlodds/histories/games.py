"""The games that we know, from the words that sites use for them.

A game's name is its betting (nl, pl, fl, or plnl for pot limit until the flop), then its variant.
"""

import re
from functools import lru_cache

from xlodds.errors import quoted
from xlodds.histories.record import HandError
from xlodds.poker.games import Game, read_game

_RULES = {
    "holdem": "holdem",
    "shortdeck": "short-deck",
    "omaha": "plo4",
    "omaha5": "plo5",
    "omaha6": "plo6",
}
_TITLES = {
    "plnl": "PL/NL",
    "holdem": "Hold'em",
    "shortdeck": "short deck",
    "omaha": "Omaha",
    "omaha5": "5-card Omaha",
    "omaha6": "6-card Omaha",
    "hilo": "hi-lo",
}
_VARIANT = re.compile(
    r"(?P<unknown>(?:split|showtime|swap|unfold|tempest) (?:hold'?em|omaha)"
    r"|\bstud\b|\brazz\b|\bdraw\b|badugi|courchevel|fusion)"
    r"|(?P<shortdeck>(?:6\+|six plus) hold'?em|short ?deck(?: hold'?em)?)"
    r"|(?P<omaha5>5[ -]?cards? omaha|omaha ?5\b|plo[ -]?5\b)"
    r"|(?P<omaha6>6[ -]?cards? omaha|omaha ?6\b|plo[ -]?6\b)"
    r"|(?P<omaha>omaha|\bplo(?=[48]?\b)4?)"
    r"|(?P<holdem>hold'?em|\bnlhe?\b)"
)
_HI_LO = re.compile(r" ?(?:hi[/ -]?lo|h/?l\b|8\b)")
_BETTING = {
    "plnl": re.compile(r"no limit post-?flop|nl post-?flop"),
    "nl": re.compile(r"no limit|\bnl\b"),
    "pl": re.compile(r"pot limit|\bpl\b"),
    "fl": re.compile(r"limit|\bf?l\b"),
}


@lru_cache(maxsize=256)
def game_name(words: str) -> str:
    """The last game that the words name, since a tournament's title may name another first.

    >>> game_name("5 Card Omaha Hi/Lo Pot Limit"), game_name("PLO Sunday Hold'em No Limit")
    ('pl-omaha5-hilo', 'nl-holdem')
    """
    text = words.lower()
    *_, found = None, *_VARIANT.finditer(text)
    if not found or found.lastgroup == "unknown":
        raise HandError(f"A game that we do not know: {quoted(words)}")
    variant = str(found.lastgroup)
    hi_lo = _HI_LO.match(text, found.end()) if variant.startswith("omaha") else None
    rest = text[(hi_lo or found).end() :]
    named = (name for part in (rest, text) for name, sign in _BETTING.items() if sign.search(part))
    betting = next(named, "pl" if variant.startswith("omaha") else "nl")
    return f"{betting}-{variant}" + ("-hilo" if hi_lo else "")


def variant_of(game: str) -> str:
    """The name without its betting, as in "omaha5-hilo"."""
    return game.partition("-")[2]


@lru_cache
def rules_of(game: str, trips_beat_a_straight: bool = False) -> Game:
    """The deck, the hole cards and the ranking of hands."""
    _, variant, *hi_lo = game.split("-")
    trips = ["trips"] if variant == "shortdeck" and trips_beat_a_straight else []
    return read_game("-".join([_RULES[variant], *trips, *hi_lo]))


def is_fixed_limit(game: str) -> bool:
    return game.startswith("fl-")


@lru_cache
def game_title(game: str) -> str:
    """The name as a player would write it.

    >>> game_title("pl-omaha5-hilo")
    'PL 5-card Omaha hi-lo'
    """
    return " ".join(_TITLES.get(word, word.upper()) for word in game.split("-"))
