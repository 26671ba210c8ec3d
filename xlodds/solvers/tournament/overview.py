"""A table as it was read, seat by seat. This needs no solve."""

from collections import Counter
from typing import NamedTuple

from xlodds.display import Column, Use
from xlodds.solvers.tournament.table import PushTable


class SeatRow(NamedTuple):
    seat: int
    position: str
    stack: float
    big_blinds: float
    bounty: float  # the cash that is paid at once


class Overview:
    """`seats` has None for an empty one."""

    COLUMNS = (
        Column("Position", "seats.position"),
        Column("Stack", "seats.stack"),
        Column("Big blinds", "seats.big_blinds"),
        Column("Bounty", "seats.bounty"),
        Column("Seat", "seats.seat", use=Use.ON_REQUEST),
        Column("Left", "left", use=Use.ON_REQUEST),
        Column("Paid", "paid", use=Use.ON_REQUEST),
        Column("Pool", "pool", use=Use.ON_REQUEST),
        Column("Others", "others", use=Use.ON_REQUEST),
    )

    def __init__(self, table: PushTable) -> None:
        game, seating = table.game, table.seating
        players = zip(seating.seats, seating.positions, game.stacks, game.bounties, strict=True)
        self.seats = seating.by_seat(
            SeatRow(seat, position, stack, stack / game.blinds.big, bounty)
            for seat, position, stack, bounty in players
        )
        self.left, self.paid, self.pool = game.left, table.lobby.paid, game.bounty_pool
        self.others = ", ".join(
            f"{count}x{stack:.6f}".removesuffix(".000000")
            for stack, count in Counter(game.others).items()
        )
