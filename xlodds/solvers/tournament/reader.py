"""Reading and checking a push-or-fold table, before any work starts."""

from collections.abc import Iterable

from xlodds import limits
from xlodds.containers import flat_list, is_blank
from xlodds.errors import LimitError, UnreadableError
from xlodds.poker.amounts import Amount, amount_text, is_share, read_amount
from xlodds.poker.prizes import PrizesLike, are_money, are_shares, prize_rows, read_prizes
from xlodds.poker.stacks import Others, Stacks, read_stacks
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
    seats, elsewhere = read_stacks(stacks, others, posted.big)
    chips = {seat: stack for seat, stack in enumerate(seats, 1) if stack}
    limits.at_most(MAX_PLAYERS, len(chips), "players")
    if len(chips) < 2:
        raise LimitError("A hand needs at least two players: give each one's stack.")
    seating = Seating(tuple(chips), len(seats))
    paid = read_prizes(rows := prize_rows(prizes))
    at_stake = tuple(place_prizes(paid, len(chips) + len(elsewhere)).tolist()) if paid else None
    unit = PrizeUnit(paid, are_shares(rows), are_money(rows))
    heads = read_bounties(bounties, bounty_pool, knockout, seating, len(elsewhere), unit)
    game = PushGame(tuple(chips.values()), posted, at_stake, heads.cash, elsewhere, heads.pool)
    _check_stakes(game)
    lobby = Lobby(sum(prize > 0 for prize in paid), heads.paid_at_once, heads.is_estimate)
    return with_fixed(PushTable(seating, game, lobby=lobby), fixed)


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
    found = Blinds(*(_read_posted(f"The {name}", amount or 0, big) for name, amount in named))
    if found.small > found.big:
        raise LimitError("The small blind is more than the big blind: give the small blind first.")
    return found


def _read_posted(name: str, amount: Amount, big_blind: float) -> float:
    """A cell that shows 12.5% holds 0.125, so only its size tells that it is not in chips."""
    chips = read_amount(name, amount, big_blind) * (big_blind if is_share(amount) else 1)
    if 0 < chips < big_blind / 100:
        raise LimitError(
            f"{name} of {amount_text(chips)} is under 1% of the big blind of "
            f"{amount_text(big_blind)}: give it in chips, or as in 2k or 0.125bb."
        )
    return chips
