"""Screen names, as people type them and as sites hide them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from xlodds.errors import quoted

LIKELY_HEROES = 5
NO_HERO = "No hero: say which player you are with --hero"
IGNITION_HERO = "[ME]"  # after a position, which changes with every hand

_SEAT_LABEL = re.compile(r"Player\d\d?")


def seat_of(name: str, players: Collection[str]) -> str | None:
    """The player so named, in any letter case, and perhaps as a `screen_name` or with no id."""
    if name in players:
        return name
    typed = name.strip().casefold()
    for player in players if typed else ():
        spellings = player, screen_name(player), player.rpartition(" @ ")[0]
        if typed in map(str.casefold, spellings):
            return player
    return None


def screen_name(player: str) -> str:
    return IGNITION_HERO if player.endswith(f" {IGNITION_HERO}") else player


def is_a_person(site: str, player: str) -> bool:
    """Ignition names a seat by its position, and PartyPoker now by its number."""
    return site != "ignition" and not (site == "partypoker" and _SEAT_LABEL.fullmatch(player))


def likeliest_heroes(tables: Iterable[Iterable[str]]) -> str:
    """Whoever wrote the files was at the table for the most hands."""
    counts = Counter(player for players in tables for player in players)
    likeliest = sorted(counts, key=lambda player: (-counts[player], player))[:LIKELY_HEROES]
    return "The names in the most hands are " + ", ".join(
        f"{quoted(player)} ({counts[player]:,})" for player in likeliest
    )
