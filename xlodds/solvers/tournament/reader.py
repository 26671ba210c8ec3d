"""Reading and checking a push-or-fold table, before any work starts."""

from collections.abc import Iterable

from xlodds import limits
from xlodds.containers import flat_list, is_blank
from xlodds.errors import LimitError, UnreadableError
from xlodds.poker.amounts import Amount, amount_text, read_amount
from xlodds.poker.prizes import PrizesLike, are_shares, prize_rows, read_prizes
from xlodds.poker.stacks import Others, Stacks, read_others_beside, read_stacks
from xlodds.solvers.tournament.bounties import Amounts, PrizeUnit, read_bounties
from xlodds.solvers.tournament.fixed_rows import FixedRows, with_fixed
from xlodds.solvers.tournament.game import Blinds, PushGame
from xlodds.solvers.tournament.seating import MAX_PLAYERS, Seating
from xlodds.solvers.tournament.table import Lobby, PushTable
from xlodds.study.icm import place_prizes

_BLIND_NAMES = ("small blind", "big blind", "ante", "big-blind ante")


def read_table(
    stacks: Stacks,
    blinds: Iterable[Amount],
    prizes: PrizesLike = None,
    bounties: Amounts = None,
    fixed: FixedRows | None = None,
    others: Others = None,
    bounty_pool: Amount = None,
    knockout: Amounts = None,
) -> PushTable:
    posted = _read_blinds(blinds)
    seats = read_stacks(stacks, posted.big)
    chips = {seat: stack for seat, stack in enumerate(seats, 1) if stack}
    limits.at_most(MAX_PLAYERS, len(chips), "players")
    if len(chips) < 2:
        raise LimitError("A hand needs at least two players: give each one's stack.")
    seating = Seating(tuple(chips), len(seats))
    _check_blind_can_be_paid(max(chips.values()), posted.big)
    elsewhere = read_others_beside(others, list(chips.values()), posted.big)
    paid = read_prizes(rows := prize_rows(prizes))
    at_stake = tuple(place_prizes(paid, len(chips) + len(elsewhere)).tolist()) if paid else None
    unit = PrizeUnit(paid, are_shares(rows))
    heads = read_bounties(bounties, bounty_pool, knockout, seating, len(elsewhere), unit)
    game = PushGame(tuple(chips.values()), posted, at_stake, heads.cash, elsewhere, heads.pool)
    _check_stakes(game)
    lobby = Lobby(sum(prize > 0 for prize in paid), heads.paid_at_once, heads.is_estimate)
    return with_fixed(PushTable(seating, game, lobby=lobby), fixed)


def _check_blind_can_be_paid(largest: float, big_blind: float) -> None:
    if largest < big_blind:
        raise LimitError(
            f"Nobody can pay the big blind of {amount_text(big_blind)}, since the largest "
            f"stack is {amount_text(largest)}. Give the stacks in chips, as the blinds "
            "are, or with a unit, as in 412k or 25bb."
        )


def _check_stakes(game: PushGame) -> None:
    if game.prizes and len(set(game.prizes)) == 1 and not (any(game.bounties) or game.bounty_pool):
        raise LimitError(
            "Every place is paid the same, so there is nothing to play for. "
            "To count chips, leave the prizes blank."
        )


def _read_blinds(blinds: Iterable[Amount]) -> Blinds:
    """Any but the big blind may be given in big blinds."""
    amounts = [None if is_blank(amount) else amount for amount in flat_list(blinds, "blinds")]
    if len(amounts) < 2 or None in amounts[:2] or any(amounts[len(_BLIND_NAMES) :]):
        raise UnreadableError(
            "blinds must be two to four amounts: the small blind, the big blind, "
            "and if there are any, each player's ante and the big-blind ante."
        )
    if not (big := read_amount("The big blind", amounts[1])):
        raise LimitError("The big blind must be more than 0.")
    named = zip(_BLIND_NAMES, amounts, strict=False)
    found = Blinds(*(read_amount(f"The {name}", amount or 0, big) for name, amount in named))
    if found.small > found.big:
        raise LimitError("The small blind is more than the big blind: give the small blind first.")
    return found
