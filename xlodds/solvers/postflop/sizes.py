"""Bet and raise sizes, as people write them: `33%, 2e, 5c, allin` and `3x, 60%`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from xlodds import limits
from xlodds.containers import flat_list, is_container
from xlodds.errors import UnreadableError, quoted
from xlodds.poker.amounts import MAX_AMOUNT
from xlodds.poker.streets import FLOP, POSTFLOP_STREETS, Street
from xlodds.poker.typed_text import plain, read_flag

PLAYERS = "OOP", "IP"
ALL_IN_WORDS = r"all[ \-]?in|ai|shove|jam|push"
NUMBER = r"(?:\d+\.?\d*|\.\d+)"
FRACTION = r"[1-9]/[1-9]"

LARGEST_SHARE = 5  # a bare number above this is a percentage
MOST_SIZES = 50  # in one list
LEAST_DATE = 30_000  # a spreadsheet stores a typed 1/3 as the number of a day

Kind = Literal["bets", "raises", "donk bets"]
Place = frozenset[str]
SizesText = str | float | Iterable[str | float] | None
SizesLike = SizesText | Mapping[str, SizesText]
"""Sizes for everywhere, or by street and player: `{"flop": "33%", "ip river": "75%"}`."""


class Size(NamedTuple):
    """A percentage of the pot, a multiple of the bet that is faced, chips, or all in.

    With the unit e it is geometric over so many streets, or with 0 over all that are left.
    """

    unit: Literal["%", "x", "e", "chips", "allin"]
    number: float = 0

    def __str__(self) -> str:
        gap = " " * (self.unit == "chips")
        return f"{self.number:g}{gap}{self.unit}" if self.number else self.unit


ALL_IN = Size("allin")

Sizes = tuple[tuple[tuple[Size, ...], ...], ...]
"""By street from the flop, then by player."""

_DEFAULTS = {"bets": (Size("%", 75),), "raises": (Size("x", 3),)}
_SIZE = re.compile(
    rf"(?:(?P<allin>{ALL_IN_WORDS}|a)|(?P<pot>pot)|(?P<streets>[1-3]?)e"
    rf"|(?P<verb>[br]?)(?P<number>{FRACTION}|{NUMBER})"
    r" ?(?:(?P<chips>c|chips?)|(?P<unit>[%x×]?)(?P<pots> ?pots?)?))"
    r"(?:[ ,;]+|$)"
)
# 33,75 is two percentages. But 12,5 and 1,25 and 37,50% may be decimals, and 1 1/2 may be 1.5.
_ONE_SIZE_OR_TWO = re.compile(
    r"(?<![\d./])"
    rf"(?:\d+,\d(?![\d./e])|\d,\d+(?![\de])|\d+,\d+ ?(?:[%x×c]|pot)|\d[ \-]{FRACTION}|\d \.\d)"
)
_MIXED_NUMBER = re.compile(r"(\d+)([¼-¾⅐-⅞])")


def read_sizes(given: SizesLike, kind: Literal["bets", "raises"]) -> Sizes:
    chosen = {place: read_list(text, kind) for place, text in by_place(given, kind).items()}
    return _everywhere(chosen, lambda *_: _DEFAULTS[kind])


def read_donk_sizes(given: SizesLike, bets: Sizes) -> Sizes:
    """As for bets, but `yes` is OOP's usual sizes, and `no` is none."""
    chosen: dict[Place, tuple[Size, ...] | None] = {}
    for place, text in by_place(given, "donk bets").items():
        if "ip" in place:
            raise UnreadableError("Only OOP can make a donk bet.")
        try:
            chosen[place] = None if read_flag(text) else ()
        except UnreadableError:
            chosen[place] = read_list(text, "donk bets")
    return _everywhere(chosen, lambda street, player: bets[street][player])


def by_place(given: SizesLike, kind: Kind) -> dict[Place, str]:
    """The text for each place that has any."""
    texts = {}
    for where, text in (given if isinstance(given, Mapping) else {"": given}).items():
        place = read_place(where)
        if place is None:
            raise UnreadableError(
                f"{quoted(where)} is not a place for {kind}: name a street, a player or both, "
                'as in "river", "IP" or "OOP turn", or "" for everywhere else.'
            )
        if place in texts:
            raise UnreadableError(f"The {kind} for {quoted(where)} are given twice.")
        texts[place] = _as_text(text)
    return {place: text for place, text in texts.items() if text}


def _everywhere(
    chosen: Mapping[Place, tuple[Size, ...] | None],
    usual: Callable[[int, int], tuple[Size, ...]],
) -> Sizes:
    """A street and a player together beat a street, which beats a player."""

    def sizes_for(street: Street, player: int) -> tuple[Size, ...]:
        words = street.word, PLAYERS[player].lower()
        places = map(frozenset, (words, words[:1], words[1:], ()))
        sizes = next((chosen[place] for place in places if place in chosen), None)
        return usual(street - FLOP, player) if sizes is None else sizes

    streets = POSTFLOP_STREETS.values()
    return tuple((sizes_for(street, 0), sizes_for(street, 1)) for street in streets)


def plain_fractions(text: str) -> str:
    """Plain text, in which the ¾ and 1½ that AutoCorrect makes are 3/4 and 1.5."""
    text = _MIXED_NUMBER.sub(lambda m: str(float(m[1]) + unicodedata.numeric(m[2])), text)
    return plain(text).replace("\N{FRACTION SLASH}", "/")


def read_fraction(text: str) -> float:
    top, _, bottom = text.partition("/")
    return float(top) / float(bottom or 1)


def read_place(text: object) -> Place | None:
    """At most one street and one player, or None if the text says anything else."""
    words = re.findall(r"[^ _\-]+", plain(str(text)).lower())
    streets, players = set(words) & set(POSTFLOP_STREETS), set(words) & {"oop", "ip"}
    fits = len(streets) <= 1 and len(players) <= 1 and len(words) == len(streets | players)
    return frozenset(words) if fits else None


def _as_text(given: SizesText) -> str:
    parts = (flat_list(given, "sizes") or ["none"]) if is_container(given) else [given]
    text = "; ".join(str(part) for part in parts if part is not None)
    return plain_fractions(text).lower().strip(" ,;()[]")


def read_list(text: str, kind: Kind) -> tuple[Size, ...]:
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
            examples = "3x, 60%, allin" if kind == "raises" else "33%, 75%, allin"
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
    bare = [read_fraction(found["number"]) for found in typed if _is_bare(found)]
    has_percentages = max(bare, default=0) > LARGEST_SHARE
    for place, found in enumerate(typed):
        if not (
            _is_bare(found) and 1 <= (number := read_fraction(found["number"])) <= LARGEST_SHARE
        ):
            continue
        beside = typed[place:] if number == 1 else typed  # 50%, 1 is a half and a whole pot
        if has_percentages or any(other["unit"] == "%" for other in beside):
            raise UnreadableError(
                f"Beside percentages, {number:g} could be {number:g}% or {number:g} pots: "
                "write % after each size."
            )


def _is_bare(found: re.Match[str]) -> bool:
    return bool(found["number"]) and not (found["unit"] or found["pots"] or found["chips"])


def _size(found: re.Match[str], kind: Kind) -> Size:
    if found["streets"] is not None:
        return Size("e", int(found["streets"] or 0))
    if not found["number"]:
        return ALL_IN if found["allin"] else Size("%", 100)
    number, unit = read_fraction(found["number"]), found["unit"]
    percent = round(100 * number, 9)
    if not number:
        raise UnreadableError(f"0 is not a size for {kind}: to have no {kind}, write none.")
    if found["chips"] and number <= MAX_AMOUNT:
        return Size("chips", number)
    if number >= 10 * LEAST_DATE:
        raise UnreadableError(f"{quoted(found['number'])} is too large a size: write allin.")
    if number >= LEAST_DATE:
        raise UnreadableError(f"{number:g} looks like a date: write a third of the pot as 33%.")
    if found["pots"] and unit != "%":
        return Size("%", percent)
    if unit == "%" or (not unit and number > LARGEST_SHARE):
        return Size("%", number)
    if not unit and found["verb"] and "/" not in found["number"]:
        raise UnreadableError(
            f"{quoted(found[0].strip(' ,;'))} could be chips or a share of the pot: "
            f"write {number:g}c, or a percentage."
        )
    if not unit:
        if kind == "raises" and number > 1:
            raise UnreadableError(
                f"A raise of {number:g} could be {number:g} times the bet or the pot: write "
                f"{number:g}x or {percent:g}% (in a cell of its own, {percent:g}% pot)."
            )
        return Size("%", percent)
    if kind != "raises":
        raise UnreadableError(f"{number:g}x is a size for raises: for a bet, write {percent:g}%.")
    if number <= 1:
        raise UnreadableError(f"{number:g}x is not a raise: the multiple must be above 1.")
    return Size("x", number)
