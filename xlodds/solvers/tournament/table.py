"""A push-or-fold table as it was asked about: the game, its seats' names, and any fixed ranges."""

from dataclasses import dataclass, field
from typing import NamedTuple

from xlodds.errors import UnreadableError
from xlodds.solvers.tournament.game import PushGame, Spot
from xlodds.solvers.tournament.seating import Seating, SeatName, SeatNames


class Lobby(NamedTuple):
    """What a caption says of the tournament, beyond what decides the play."""

    paid: int = 0  # places, with those that have been decided
    paid_at_once: float = 1  # the share of a bounty
    pool_is_estimate: bool = False


@dataclass(frozen=True)
class PushTable:
    seating: Seating
    game: PushGame
    fixed: tuple[tuple[Spot, tuple[float, ...]], ...] = ()  # how often each starting hand plays
    lobby: Lobby = field(default_factory=Lobby)

    def spot(self, seat: SeatName, against: SeatNames) -> Spot:
        """An earlier player whom the blinds or antes put all in need not be named.

        >>> from xlodds.solvers.tournament.reader import read_table
        >>> read_table([9, 9, None, 9, 9], [1, 2]).spot("bb", "co, 4")
        Spot(player=3, against=(0, 2))
        """
        named = self.seating.players(seat, "seat")
        if len(named) != 1:
            raise UnreadableError("seat must name one seat, such as 1 or BTN.")
        player, all_in = named[0], self.seating.players(against, "against")
        for other in all_in:
            self._check_can_face(player, other)
            if all_in.count(other) > 1:
                raise UnreadableError(f"against names {self.seating.name(other)} twice.")
        forced = filter(self.game.is_all_in_by_posting, range(player))
        return Spot(player, tuple(sorted({*all_in, *forced})))

    def _check_can_face(self, player: int, other: int) -> None:
        name = self.seating.name(other)
        if other == player:
            raise UnreadableError(f"{name} cannot be against itself.")
        if self.game.is_raiser(other):
            raise UnreadableError(
                f"{name} has raised, but is not all in: against lists only those who are."
            )
        if self.game.has_folded(other):
            raise UnreadableError(f"{name} folded before the raise, so is not all in.")
        if other > player:
            raise UnreadableError(
                f"{self.seating.name(player)} acts before {name}: "
                "against lists only earlier seats, which are already all in."
            )
