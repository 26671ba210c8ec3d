"""Seats as people name them: by their number in the list of stacks, or by position."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from xlodds.containers import flat_list, is_container, plain_value
from xlodds.errors import LimitError, UnreadableError, quoted
from xlodds.poker.positions import middle_positions, positions
from xlodds.poker.typed_text import plain

MAX_PLAYERS = 9

Row = TypeVar("Row")
SeatName = int | float | str
SeatNames = SeatName | Iterable[SeatName | None] | None

_NAME = re.compile(r"UTG ?\+ ?\d+|(?!AND\b)(?<![^ ,;+&/])[^ ,;+&/]+")


@dataclass(frozen=True)
class Seating:
    seats: tuple[int, ...]  # each player's seat, numbered from 1 with the empty ones counted
    size: int  # the number of seats, empty or not

    @cached_property
    def positions(self) -> tuple[str, ...]:
        names = dict(zip(sorted(self.seats), positions(len(self.seats)), strict=True))
        return tuple(names[seat] for seat in self.seats)

    def name(self, player: int) -> str:
        return f"{self.positions[player]} (seat {self.seats[player]})"

    def by_seat(self, rows: Iterable[Row]) -> tuple[Row | None, ...]:
        """The players' rows in the order of the seats, with None for an empty one."""
        taken = dict(zip(self.seats, rows, strict=True))
        return tuple(map(taken.get, range(1, self.size + 1)))

    def players(self, given: SeatNames, argument: str) -> list[int]:
        items = flat_list(given, argument, allow_sets=True) if is_container(given) else [given]
        texts = (str(item) for item in map(plain_value, items) if item is not None)
        names = _NAME.findall(plain(",".join(texts)).upper())
        return [self._player(name.replace(" ", "")) for name in names if name != "NONE"]

    def _player(self, name: str) -> int:
        name = "BTN" if name in ("BU", "BUTTON") else name
        if name in self.positions:
            return self.positions.index(name)
        if name == "UTG":  # whoever acts first is under the gun, at a table of any size
            return self.seats.index(min(self.seats))
        if name == "MP" and (middle := middle_positions(len(self.seats))):
            first, *more = map(self.positions.index, middle)
            if more:
                *others, last = map(self.name, (first, *more))
                seats = f"{', '.join(others)} or {last}"
                raise UnreadableError(f"At this table MP could mean {seats}: name one of them.")
            return first
        if not (number := re.fullmatch(r"(\d{1,9})(\.0)?", name)):
            raise UnreadableError(
                f"{quoted(name)} is not a seat at this table: "
                f"give a seat's number, or one of {', '.join(positions(len(self.seats)))}."
            )
        if (seat := int(number[1])) not in self.seats:
            taken = ", ".join(map(str, sorted(self.seats)))
            raise LimitError(f"Nobody is in seat {seat}: the players are in seats {taken}.")
        return self.seats.index(seat)
