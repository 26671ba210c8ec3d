"""Reading the rows that fix a spot's range, or say that a seat has opened with a raise."""

import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, NamedTuple

from xlodds.containers import is_blank, is_container, items_of
from xlodds.errors import LimitError, UnreadableError, blaming
from xlodds.poker.amounts import Amount, read_amount
from xlodds.poker.raises import min_raise_to
from xlodds.poker.ranges import RangeLike, read_range
from xlodds.solvers.tournament.game import ROUNDING, Spot, moved_last
from xlodds.solvers.tournament.seating import SeatNames
from xlodds.solvers.tournament.table import PushTable

FixedRows = Iterable[Sequence[SeatNames | RangeLike]]
"""Rows of a seat, the seats that it is against, its range, and optionally what it raises to."""

COLUMNS_WANTED = "Give three columns, Seat, Against and Range, or four with Raise to."


class _Row(NamedTuple):
    seat: Any
    against: Any
    hands: tuple[float, ...]
    raise_to: float


def blaming_row(number: int) -> AbstractContextManager[None]:
    return blaming(f"fixed row {number}")


def with_fixed(table: PushTable, fixed: FixedRows | None) -> PushTable:
    """A raise changes the order of play, so it is read first, wherever its row stands."""
    given = [] if fixed is None else items_of(fixed, "fixed")
    rows = {}
    for number, cells in enumerate(given if not given or is_container(given[0]) else [given], 1):
        with blaming_row(number):
            if row := _read_row(items_of(cells, "A row"), table.game.blinds.big):
                rows[number] = row
                table = _opened(table, row) if row.raise_to else table

    ranges: dict[Spot, tuple[float, ...]] = {}
    for number, row in rows.items():
        if not row.raise_to:
            with blaming_row(number):
                spot = table.spot(row.seat, row.against)
                if spot in ranges:
                    raise UnreadableError("An earlier row fixes the same spot.")
                if not table.game.has_choice(spot):
                    name = table.seating.name(spot.player)
                    raise UnreadableError(f"{name} has no choice to make in this spot.")
                ranges[spot] = row.hands
    return replace(table, fixed=tuple(sorted(ranges.items())))


def _read_row(cells: list[Any], big_blind: float) -> _Row | None:
    if all(map(is_blank, cells)):
        return None
    if len(cells) not in (3, 4):
        raise UnreadableError(COLUMNS_WANTED)
    seat, against, hands, *more = cells
    if is_blank(hands):
        raise UnreadableError("The range is blank: give the hands played, or write none.")
    # Rounding undoes the error of averaging a hand's equal weights.
    weights = tuple(read_range(hands).grid().ravel().round(12).tolist())
    amount = 0 if all(map(is_blank, more)) else _raise_to(more[0], big_blind)
    return _Row(seat, against, weights, amount)


def _raise_to(given: Amount, big_blind: float) -> float:
    """An open of 2.2x is to 2.2 big blinds."""
    typed = re.sub(r"[xX×]\s*$", "bb", given) if isinstance(given, str) else given
    return read_amount("Raise to", typed, big_blind)


def _opened(table: PushTable, row: _Row) -> PushTable:
    game, seating = table.game, table.seating
    if game.open_raise:
        raise LimitError(
            f"{seating.name(game.players - 1)} has raised already, and only one seat may. "
            "Every later seat goes all in or folds."
        )
    if seating.players(row.against, "against"):
        raise UnreadableError("Only the first player in can raise: leave Against blank.")
    raiser = table.spot(row.seat, None).player
    name = seating.name(raiser)
    least = min_raise_to(to_match=game.blinds.big, largest_raise=0, min_bet=game.blinds.big)
    if raiser == game.players - 1:
        raise LimitError("When everyone folds to the big blind, there is nobody to raise.")
    if row.raise_to < least:
        raise LimitError(
            f"A raise to {row.raise_to:,.15g} is below the minimum of {least:,.15g}. "
            "Give it in chips, as the blinds are, or as in 2.2bb."
        )
    if row.raise_to + game.blinds.ante >= game.stacks[raiser] * (1 - ROUNDING):
        raise LimitError(
            f"A raise to {row.raise_to:,.15g} takes all the chips of {name}: "
            "for an all-in, leave Raise to blank."
        )
    if not any(row.hands):
        raise UnreadableError(f"{name} cannot have raised with no hands: give the raising range.")
    seating = replace(seating, seats=moved_last(seating.seats, raiser))
    return replace(table, seating=seating, game=game.opened(raiser, row.raise_to, row.hands))
