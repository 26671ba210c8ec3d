"""Reading and checking a push-or-fold table, before any work starts."""

from collections.abc import Iterable

from xlodds import limits
from xlodds.containers import flat_list, is_container, plain_value
from xlodds.errors import LimitError, UnreadableError
from xlodds.poker.amounts import checked_amount, checked_amounts
from xlodds.solvers.tournament.fixed_rows import FixedRows, with_fixed
from xlodds.solvers.tournament.game import ROUNDING, Blinds, PushGame
from xlodds.solvers.tournament.other_tables import Others, read_others
from xlodds.solvers.tournament.seating import MAX_PLAYERS, Seating
from xlodds.solvers.tournament.table import PushTable
from xlodds.study.icm import place_prizes

Amounts = Iterable[float | None]

_BLIND_NAMES = ("small blind", "big blind", "ante", "big-blind ante")


def read_table(
    stacks: Amounts,
    blinds: Amounts,
    prizes: Amounts | None = None,
    bounties: Amounts | float | None = None,
    fixed: FixedRows | None = None,
    others: Others = None,
    bounty_pool: float | None = None,
) -> PushTable:
    seats = checked_amounts("stack", stacks, "stacks")
    chips = {seat: stack for seat, stack in enumerate(seats, 1) if stack}
    limits.at_most(MAX_PLAYERS, len(chips), "players")
    if len(chips) < 2:
        raise LimitError("A hand needs at least two players: give each one's stack.")
    seating, elsewhere = Seating(tuple(chips), len(seats)), read_others(others, len(chips))
    game = PushGame(
        tuple(chips.values()),
        _read_blinds(blinds),
        _read_prizes(prizes, len(chips) + len(elsewhere)),
        _read_bounties(bounties, seating),
        elsewhere,
        checked_amount("bounty_pool", 0 if bounty_pool is None else bounty_pool),
    )
    _check_stakes(game)
    return with_fixed(PushTable(seating, game), fixed)


def _check_stakes(game: PushGame) -> None:
    on_heads = sum(game.bounties)
    if 0 < game.bounty_pool < on_heads * (1 - ROUNDING):
        raise LimitError(
            f"bounty_pool is less than the {on_heads:,.2f} of bounties at this table: "
            "give all the bounty money that is still to be won, with those included."
        )
    if game.prizes and len(set(game.prizes)) == 1 and not (on_heads or game.bounty_pool):
        raise LimitError(
            "Every place is paid the same, so there is nothing to play for. "
            "To count chips, leave the prizes blank."
        )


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
