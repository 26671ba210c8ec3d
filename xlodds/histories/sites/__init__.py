"""A reader for each site, which only turns its text into records. The text says which site."""

import marshal
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice, pairwise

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
from xlodds.histories.sites.text import OPENING, Excerpt, Layout, Site, tidy_lines

HANDS_PER_BLOCK = 1000

SITES = {
    "pokerstars": Site("PokerStars"),
    "ggpoker": Site("GGPoker"),
    "winning": Site("Winning"),
    "winamax": Site("Winamax"),
    "888": Site("888"),
    "ipoker": Site("iPoker"),
    "ignition": ignition.SITE,
    "pokernow": pokernow.SITE,
    "pppoker": Site("PPPoker"),
    "coinpoker": Site("CoinPoker"),
    "partypoker": partypoker.SITE,
    "ohh": open_hand_history.SITE,
}

_LAYOUTS = [
    *(site.LAYOUT for site in (ggpoker, winning, winning_old, winamax, poker888)),
    *(*pokerstars.LAYOUTS, coinpoker.LAYOUT, partypoker.LAYOUT, *ignition.LAYOUTS),
]
_SUMMARY = re.compile(r"^\W*(?:PokerStars )?Tournament #\d|Tournament summary", re.MULTILINE)
_BRAND = re.compile(r"PokerStars|Winamax|888poker|GGPoker")

_CAP_IN_HEADER = re.compile(r"(?:.*\n)?.*(?<!no )\bcap\b", re.IGNORECASE)


def split(text: str) -> tuple[int, Iterator[Excerpt]]:
    """The number of hands in a file, and the hands.

    A hand runs from its header to the next one, which may start in the middle of a line.
    """
    if headers := [header for layout in _LAYOUTS for header in layout.headers(text)]:
        headers.sort(key=lambda header: header[0])
        return len(headers), _excerpts(headers, _packed(text, [start for start, _, _ in headers]))
    if excerpts := ipoker.split(text) or pokernow.split(text) or open_hand_history.split(text):
        return len(excerpts), iter(excerpts)
    raise FileError(_what_else(text[:OPENING]))


def identity(excerpt: Excerpt) -> tuple[str, str, str]:
    """The same for every copy of a hand, even one that a tracker has exported."""
    origin = excerpt.origin.lower().replace(" ", "")
    site = next((site for site in SITES if site in origin), origin) if origin else excerpt.site
    return site, excerpt.hand_id, excerpt.started


def _packed(text: str, starts: list[int]) -> deque[bytes]:
    """The hands wait as UTF-8, since a single € doubles the memory that a long text takes, and in
    blocks, since only a large block's memory goes back to the system."""
    hands = (text[start:end] for start, end in pairwise([*starts, len(text)]))
    return deque(map(marshal.dumps, iter(lambda: list(islice(hands, HANDS_PER_BLOCK)), [])))


def _excerpts(headers: list[tuple[int, str, Layout]], blocks: deque[bytes]) -> Iterator[Excerpt]:
    hands = chain.from_iterable(marshal.loads(blocks.popleft()) for _ in range(len(blocks)))
    for (_, hand_id, layout), text in zip(headers, hands, strict=True):
        yield Excerpt(layout.site, hand_id, partial(_read, layout.read, text))


def _read(read: Callable[[str], Record], text: str) -> Record:
    record = read(text := tidy_lines(text.encode(errors="replace").decode()))
    record.capped = bool(_CAP_IN_HEADER.match(text))
    return record


def _what_else(opening: str) -> str:
    if not opening.strip("\ufeff \t\r\n"):
        return "An empty file"
    if _SUMMARY.search(opening):
        return "A tournament summary in an unknown language or layout"
    if '"gameId"' in opening and '"playerId"' in opening:
        return "PokerNow's JSON export, which we do not read: download the game's log instead"
    if brand := _BRAND.search(opening):
        return f"Unknown language or layout: have {brand[0]} write its hand histories in English"
    return f"Unknown format: we read {', '.join(site.title for site in SITES.values())}"
