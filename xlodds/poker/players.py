"""The players at a table, from whatever container a Python caller has them in."""

import re
from collections.abc import Iterator
from typing import Any

from xlodds.containers import is_container, items_of
from xlodds.errors import UnreadableError
from xlodds.poker.cards import CARD_PATTERN
from xlodds.poker.ranges import Range, is_grid
from xlodds.poker.typed_text import plain_symbols

_ONE_CARD = re.compile(CARD_PATTERN, re.IGNORECASE | re.ASCII)


def list_of_players(players: object, name: str, allow_sets: bool = False) -> list[Any]:
    """A hand or range for each player, from a list, an array, a Series or a frame."""
    if isinstance(players, list) and all(isinstance(player, str) for player in players):
        return players
    if isinstance(players, str | Range) or is_grid(players):
        raise UnreadableError(f'Give the {name} as a list, such as ["AhKh", "QQ+"].')
    listed = items_of(players, name, allow_sets=allow_sets)
    listed = [tuple(player) if isinstance(player, Iterator) else player for player in listed]
    if getattr(players, "ndim", 1) != 2:
        return listed
    rows = [items_of(row, name) for row in listed]
    if all(len(row) == 1 for row in rows):
        return [player for (player,) in rows]
    if len(rows) == 1 and not all(map(_is_one_card, rows[0])):
        return rows[0]
    return rows


def one_or_more_players(players: object, name: str) -> list[Any]:
    """Opponents whose order does not matter. A single one need not be in a list."""
    if isinstance(players, Range) or is_grid(players) or not is_container(players):
        return [players]
    return list_of_players(players, name, allow_sets=True)


def _is_one_card(card: object) -> bool:
    return not isinstance(card, str) or bool(_ONE_CARD.fullmatch(plain_symbols(card).strip()))
