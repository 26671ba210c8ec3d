"""Screen names, as people type them."""

from collections import Counter
from collections.abc import Collection, Iterable

from xlodds.errors import quoted
from xlodds.histories.sites import SITES

LIKELY_HEROES = 5
NO_HERO = "No hero: say which player you are with --hero"


def seat_of(name: str, players: Collection[str], site: str) -> str | None:
    """The player so named, in any letter case, and perhaps without what the site adds."""
    if name in players:
        return name
    typed = name.strip().casefold()
    for player in players if typed else ():
        if typed in (player.casefold(), SITES[site].typed_name(player).casefold()):
            return player
    return None


def likeliest_heroes(tables: Iterable[Iterable[str]]) -> str:
    """Whoever wrote the files was at the table for the most hands."""
    counts = Counter(player for players in tables for player in players)
    likeliest = sorted(counts, key=lambda player: (-counts[player], player))[:LIKELY_HEROES]
    return "The names in the most hands are " + ", ".join(
        f"{quoted(player)} ({counts[player]:,})" for player in likeliest
    )
