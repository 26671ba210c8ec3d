"""A reader for each site, which only turns its text into records. The text says which site."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from xlodds.histories.files import FileError
from xlodds.histories.record import Record
from xlodds.histories.sites import (
    coinpoker,
    ggpoker,
    ignition,
    ipoker,
    open_hand_history,
    partypoker,
    poker888,
    pokernow,
    pokerstars,
    winamax,
    winning,
    winning_old,
)
from xlodds.histories.sites.text import OPENING, Excerpt, Layout, tidy_lines

SITE_NAMES = {
    "pokerstars": "PokerStars",
    "ggpoker": "GGPoker",
    "winning": "Winning",
    "winamax": "Winamax",
    "888": "888",
    "ipoker": "iPoker",
    "ignition": "Ignition",
    "pokernow": "PokerNow",
    "pppoker": "PPPoker",
    "coinpoker": "CoinPoker",
    "partypoker": "PartyPoker",
    "ohh": "Open Hand History",
}

_LAYOUTS = [
    *(site.LAYOUT for site in (pokerstars, ggpoker, winning, winning_old, winamax, poker888)),
    *(pokerstars.PPPOKER, coinpoker.LAYOUT, partypoker.LAYOUT, *ignition.LAYOUTS),
]
_SUMMARY = re.compile(r"^\W*(?:PokerStars )?Tournament #\d|Tournament summary", re.MULTILINE)
_BRAND = re.compile(r"PokerStars|Winamax|888poker|GGPoker")


def split(text: str) -> tuple[int, Iterator[Excerpt]]:
    """The number of hands in a file, and the hands.

    A hand runs from its header to the next one, which may start in the middle of a line.
    """
    if hands := _cut_at_headers(text):
        return len(hands), _excerpts(hands)
    if excerpts := ipoker.split(text) or pokernow.split(text) or open_hand_history.split(text):
        return len(excerpts), iter(excerpts)
    raise FileError(_what_else(text[:OPENING]))


def identity(excerpt: Excerpt) -> tuple[str, str, str]:
    """The same for every copy of a hand, even one that a tracker has exported."""
    origin = excerpt.origin.lower().replace(" ", "")
    site = next((site for site in SITE_NAMES if site in origin), origin) if origin else excerpt.site
    return site, excerpt.hand_id, excerpt.started


def _cut_at_headers(text: str) -> deque[tuple[Layout, str, bytes]]:
    """The hands wait as UTF-8, as a single € doubles the memory that a long text takes."""
    headers = [header for layout in _LAYOUTS for header in layout.headers(text)]
    headers.sort(key=lambda header: header[0])
    bounds = pairwise([*(start for start, _, _ in headers), len(text)])
    return deque(
        (layout, hand_id, text[start:end].encode(errors="replace"))
        for (_, hand_id, layout), (start, end) in zip(headers, bounds, strict=True)
    )


def _excerpts(hands: deque[tuple[Layout, str, bytes]]) -> Iterator[Excerpt]:
    while hands:
        layout, hand_id, text = hands.popleft()
        yield Excerpt(layout.site, hand_id, partial(_read, layout.read, text))


def _read(read: Callable[[str], Record], text: bytes) -> Record:
    return read(tidy_lines(text.decode()))


def _what_else(opening: str) -> str:
    if not opening.strip("\ufeff \t\r\n"):
        return "An empty file"
    if _SUMMARY.search(opening):
        return "A tournament summary in an unknown language or layout"
    if '"gameId"' in opening and '"playerId"' in opening:
        return "PokerNow's JSON export, which we do not read: download the game's log instead"
    if brand := _BRAND.search(opening):
        return f"Unknown language or layout: have {brand[0]} write its hand histories in English"
    return f"Unknown format: we read {', '.join(SITE_NAMES.values())}"
