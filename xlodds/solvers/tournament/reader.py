"""Reading and checking a push-or-fold table, before any work starts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from xlodds import limits
from xlodds.containers import flat_list, is_container, items_of, plain_value
from xlodds.errors import LimitError, OddsError, UnreadableError
from xlodds.poker.amounts import checked_amount, checked_amounts
from xlodds.poker.ranges import Range, RangeLike, read_range
from xlodds.solvers.tournament.game import Blinds, PushGame, Spot
from xlodds.solvers.tournament.seating import MAX_PLAYERS, Seating, SeatName, SeatNames
from xlodds.study.icm import place_prizes

Amounts = Iterable[float | None]
FixedRows = Iterable[Sequence[SeatNames | RangeLike]]
"""Rows of a seat, the seats that it is against, and the range that it plays."""

_BLIND_NAMES = ("small blind", "big blind", "ante", "big-blind ante")


@dataclass(frozen=True)
class PushTable:
    """All that a solve depends on, but for the seed."""

    seating: Seating
    game: PushGame
    fixed: frozenset[tuple[Spot, Range]] = frozenset()

    def spot(self, seat: SeatName, against: SeatNames) -> Spot:
        """An earlier player whom the blinds or antes put all in need not be named."""
        player, named = self.seating.spot(seat, against)
        forced = filter(self.game.is_all_in_by_posting, range(player))
        return Spot(player, tuple(sorted({*named, *forced})))


def read_table(
    stacks: Amounts,
    blinds: Amounts,
    prizes: Amounts | None,
    bounties: Amounts | float | None,
    fixed: FixedRows | None,
) -> PushTable:
    seats = checked_amounts("stack", stacks, "stacks")
    chips = {seat: stack for seat, stack in enumerate(seats, 1) if stack}
    limits.at_most(MAX_PLAYERS, len(chips), "players")
    if len(chips) < 2:
        raise LimitError("A hand needs at least two players: give each one's stack.")
    seating = Seating(tuple(chips), len(seats))
    game = PushGame(
        tuple(chips.values()),
        _read_blinds(blinds),
        _read_prizes(prizes, len(chips)),
        _read_bounties(bounties, seating),
    )
    if game.prizes and len(set(game.prizes)) == 1 and not any(game.bounties):
        raise LimitError(
            "Every place is paid the same, so there is nothing to play for. "
            "To count chips, leave the prizes blank."
        )
    return PushTable(seating, game, _read_fixed(fixed, PushTable(seating, game)))


def _read_blinds(blinds: Amounts) -> Blinds:
    amounts = flat_list(blinds, "blinds")
    if len(amounts) < 2 or None in amounts[:2] or any(amounts[len(_BLIND_NAMES) :]):
        raise UnreadableError(
            "blinds must be two to four amounts: the small blind, the big blind, "
            "and if there are any, each player's ante and the big-blind ante."
        )
    named = zip(_BLIND_NAMES, amounts, strict=False)
    found = Blinds(*(checked_amount(f"The {name}", amount or 0) for name, amount in named))
    if not found.big:
        raise LimitError("The big blind must be more than 0.")
    if found.small > found.big:
        raise LimitError("The small blind is more than the big blind: give the small blind first.")
    return found


def _read_prizes(prizes: Amounts | None, players: int) -> tuple[float, ...] | None:
    amounts = [] if prizes is None else flat_list(prizes, "prizes")
    if all(amount is None for amount in amounts):
        return None
    return tuple(place_prizes(amounts, players).tolist())


def _read_bounties(bounties: Amounts | float | None, seating: Seating) -> tuple[float, ...]:
    """A single amount is on every head."""
    given = flat_list(bounties, "bounties") if is_container(bounties) else [plain_value(bounties)]
    copies = seating.size if len(given) == 1 else 1
    amounts = checked_amounts("bounty", given * copies, "bounties")
    if any(amounts[seating.size :]):
        raise UnreadableError("There are more bounties than stacks: give one beside each stack.")
    by_seat = dict(enumerate(amounts, 1))
    return tuple(by_seat.get(seat) or 0.0 for seat in seating.seats)


def _read_fixed(fixed: FixedRows | None, table: PushTable) -> frozenset[tuple[Spot, Range]]:
    rows = [] if fixed is None else items_of(fixed, "fixed")
    if rows and not is_container(rows[0]):
        rows = [rows]
    ranges: dict[Spot, Range] = {}
    for number, row in enumerate(rows, 1):
        try:
            cells = items_of(row, "A row")
            if all(map(_is_blank, cells)):
                continue
            if len(cells) != 3:
                raise UnreadableError("Give three columns: Seat, Against and Range.")
            seat, against, hands = cells
            spot = table.spot(seat, against)
            if _is_blank(hands):
                raise UnreadableError("The range is blank: give the hands played, or write none.")
            if spot in ranges:
                raise UnreadableError("An earlier row fixes the same spot.")
            if not table.game.has_choice(spot):
                name = table.seating.name(spot.player)
                raise UnreadableError(f"{name} has no choice to make in this spot.")
            ranges[spot] = read_range(hands)
        except OddsError as error:
            error.args = (f"fixed row {number}: {error}",)
            raise
    return frozenset(ranges.items())


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
