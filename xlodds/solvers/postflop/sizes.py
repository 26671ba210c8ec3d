"""Bet and raise sizes, as people write them: `33%, 75%, allin` and `3x, 60%`."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from xlodds import limits
from xlodds.containers import flat_list, is_container
from xlodds.errors import UnreadableError, quoted
from xlodds.poker.streets import POSTFLOP_STREETS
from xlodds.poker.typed_text import plain

PLAYERS = "OOP", "IP"
ALL_IN_WORDS = r"all[ \-]?in|ai|shove|jam|push"
NUMBER = r"(?:\d+\.?\d*|\.\d+)"

LARGEST_SHARE = 5  # a bare number above this is a percentage
MOST_SIZES = 50  # in one list
LEAST_DATE = 30_000  # a spreadsheet stores a typed 1/3 as the number of a day

Kind = Literal["bets", "raises"]
SizesText = str | float | Iterable[str | float] | None
SizesLike = SizesText | Mapping[str, SizesText]
"""Sizes for everywhere, or by street and player: `{"flop": "33%", "ip river": "75%"}`."""


class Size(NamedTuple):
    """A percentage of the pot, a multiple of the bet that is faced, or all in."""

    unit: Literal["%", "x", "allin"]
    number: float = 0

    def __str__(self) -> str:
        return self.unit if self.unit == "allin" else f"{self.number:g}{self.unit}"


ALL_IN = Size("allin")

Sizes = tuple[tuple[tuple[Size, ...], ...], ...]
"""By street from the flop, then by player."""

_DEFAULTS: dict[Kind, tuple[Size, ...]] = {"bets": (Size("%", 75),), "raises": (Size("x", 3),)}
_SIZE = re.compile(
    rf"(?:(?P<allin>{ALL_IN_WORDS})|(?P<pot>pot)|(?P<number>[1-9]/[1-9]|{NUMBER})"
    r" ?(?P<unit>[%x×]?)(?P<pots> ?pots?)?)"
    r"(?:[ ,;]+|$)"
)


# 33,75 is two percentages. But 12,5 and 1,25 and 37,50% may be decimals, and 1 1/2 may be 1.5.
_ONE_SIZE_OR_TWO = re.compile(
    r"(?<![\d./])(?:\d+,\d(?![\d./])|\d,\d+|\d+,\d+ ?(?:[%x×]|pot)|\d[ \-][1-9]/[1-9])"
)


def read_sizes(given: SizesLike, kind: Kind) -> Sizes:
    """A street and a player together beat a street, which beats a player."""
    chosen = {frozenset[str](): _DEFAULTS[kind]}
    named = set()
    for where, text in (given if isinstance(given, Mapping) else {"": given}).items():
        place = read_place(where)
        if place is None:
            raise UnreadableError(
                f"{quoted(where)} is not a place for {kind}: name a street, a player or both, "
                'as in "river", "IP" or "OOP turn", or "" for everywhere else.'
            )
        if place in named:
            raise UnreadableError(f"The {kind} for {quoted(where)} are given twice.")
        named.add(place)
        if words := _as_text(text):
            chosen[place] = _read_list(words, kind)

    def sizes_for(street: str, player: str) -> tuple[Size, ...]:
        places = map(frozenset, ([street, player], [street], [player], []))
        return next(chosen[place] for place in places if place in chosen)

    return tuple(
        tuple(sizes_for(street, each.lower()) for each in PLAYERS) for street in POSTFLOP_STREETS
    )


def read_place(text: object) -> frozenset[str] | None:
    """At most one street and one player, or None if the text says anything else."""
    words = re.findall(r"[^ _\-]+", plain(str(text)).lower())
    streets, players = set(words) & set(POSTFLOP_STREETS), set(words) & {"oop", "ip"}
    fits = len(streets) <= 1 and len(players) <= 1 and len(words) == len(streets | players)
    return frozenset(words) if fits else None


def _as_text(given: SizesText) -> str:
    parts = (flat_list(given, "sizes") or ["none"]) if is_container(given) else [given]
    return (
        plain("; ".join(str(part) for part in parts if part is not None)).lower().strip(" ,;()[]")
    )


def _read_list(text: str, kind: Kind) -> tuple[Size, ...]:
    if text == "none":
        return ()
    if doubtful := _ONE_SIZE_OR_TWO.search(text):
        raise UnreadableError(
            f"{quoted(doubtful[0])} could be one size or two: write a decimal point, "
            "or a space after the comma."
        )
    typed, position = [], 0
    while position < len(text):
        found = _SIZE.match(text, position)
        if not found:
            examples = "33%, 75%, allin" if kind == "bets" else "3x, 60%, allin"
            unknown = re.split("[,;]", text[position:])[0]
            raise UnreadableError(
                f"{quoted(unknown)} is not a size for {kind}: write some as in {examples}, or none."
            )
        typed.append(found)
        position = found.end()
    limits.at_most(MOST_SIZES, len(typed), "sizes")
    _check_one_scale(typed)
    return tuple(_size(found, kind) for found in typed)


def _check_one_scale(typed: list[re.Match[str]]) -> None:
    """A bare 5 is five pots, but at the head of 5, 10, 25 or of 5, 10% it may be 5%."""
    bare = [_number(found) for found in typed if _is_bare(found)]
    for place, found in enumerate(typed):
        if not (_is_bare(found) and 1 <= (number := _number(found)) <= LARGEST_SHARE):
            continue
        if max(bare) > LARGEST_SHARE or any(later["unit"] == "%" for later in typed[place:]):
            raise UnreadableError(
                f"Beside percentages, {number:g} could be {number:g}% or {number:g} pots: "
                "write % after each size."
            )


def _is_bare(found: re.Match[str]) -> bool:
    return bool(found["number"]) and not (found["unit"] or found["pots"])


def _number(found: re.Match[str]) -> float:
    top, _, bottom = found["number"].partition("/")
    return float(top) / float(bottom or 1)


def _size(found: re.Match[str], kind: Kind) -> Size:
    if not found["number"]:
        return ALL_IN if found["allin"] else Size("%", 100)
    number, unit = _number(found), found["unit"]
    percent = round(100 * number, 9)
    if not number:
        raise UnreadableError(f"0 is not a size for {kind}: to have no {kind}, write none.")
    if number >= 10 * LEAST_DATE:
        raise UnreadableError(f"{quoted(found['number'])} is too large a size: write allin.")
    if number >= LEAST_DATE:
        raise UnreadableError(f"{number:g} looks like a date: write a third of the pot as 33%.")
    if found["pots"] and unit != "%":
        return Size("%", percent)
    if unit == "%" or (not unit and number > LARGEST_SHARE):
        return Size("%", number)
    if not unit:
        if kind == "raises" and number > 1:
            raise UnreadableError(
                f"A raise of {number:g} could be {number:g} times the bet or the pot: write "
                f"{number:g}x or {percent:g}% (in a cell of its own, {percent:g}% pot)."
            )
        return Size("%", percent)
    if kind == "bets":
        raise UnreadableError(f"{number:g}x is a size for raises: for a bet, write {percent:g}%.")
    if number <= 1:
        raise UnreadableError(f"{number:g}x is not a raise: the multiple must be above 1.")
    return Size("x", number)
