"""Reading the bounties, and working out from a lobby's figures what a knockout has left to win."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from xlodds import limits
from xlodds.containers import is_blank, one_or_more
from xlodds.errors import LimitError, UnreadableError, blaming
from xlodds.poker.amounts import Amount, amount_text, is_money, is_share, read_amount, read_amounts
from xlodds.solvers.tournament.game import ROUNDING
from xlodds.solvers.tournament.seating import Seating

Amounts = Amount | Iterable[Amount]

MAX_ENTRANTS = 1_000_000
# Those who bust have won fewer bounties than those who stay. In simulated fields their heads have
# grown by about this share of what the average head has.
_GROWTH_OF_A_BUSTED_HEAD = 0.75
_CENT = 0.01  # a site rounds what it pays for each knockout


class Knockout(NamedTuple):
    """A knockout's terms, as its lobby gives them."""

    paid_at_once: float  # the share of a bounty. The rest goes on the winner's own head.
    first_bounty: float  # the buy-in's part, which is on every head at the start
    entrants: int

    def most_left(self, left: int) -> float:
        """If nobody who has busted had won a bounty."""
        return self.first_bounty * (self.entrants - (self.entrants - left) * self.paid_at_once)

    def likely_left(self, left: int) -> float:
        pool = self.first_bounty * self.entrants
        for players in range(self.entrants, left, -1):
            growth = _GROWTH_OF_A_BUSTED_HEAD * (pool / players - self.first_bounty)
            pool -= self.paid_at_once * (self.first_bounty + growth)
        return pool


class Bounties(NamedTuple):
    cash: tuple[float, ...]  # what knocking out each player pays at once
    pool: float  # all that is still to be won, or 0 if only this hand's bounties count
    paid_at_once: float = 1
    is_estimate: bool = False  # whether the pool is one


class PrizeUnit(NamedTuple):
    """What shows the unit of the prizes, which the bounties must be in too."""

    paid: tuple[float, ...]
    says_percent: bool
    says_money: bool

    def check(self, bounties: list[Amount]) -> None:
        amounts = {each: read_amount("bounties", each) for each in bounties if not is_blank(each)}
        given = {typed: amount for typed, amount in amounts.items() if amount}
        if not self.paid and any(map(is_money, given)):
            raise UnreadableError(
                "The bounties are money, but with no prizes chips count: "
                "give the prizes, or what each bounty is worth in chips."
            )
        if any(self._are_shares_beside(*bounty) for bounty in given.items()):
            raise UnreadableError(
                "The prizes are shares of the prize pool, or add up as if they were, but the "
                "bounties are amounts: give the prizes in money too, as in $500."
            )

    def _are_shares_beside(self, bounty: Amount, amount: float) -> bool:
        if self.says_percent:
            return not is_share(bounty)
        if self.says_money or not self.paid:
            return False
        # A cell that shows 50% holds 0.5, so only the sizes tell that those are shares.
        total = round(sum(self.paid), 2)
        if 0 < self.paid[0] < 1 and total <= 1:
            return amount >= self.paid[0] or is_money(bounty)
        return total == 100 and is_money(bounty)


def read_bounties(
    bounties: Amounts,
    bounty_pool: Amount,
    knockout: Amounts,
    seating: Seating,
    elsewhere: int,
    unit: PrizeUnit,
) -> Bounties:
    """With a `knockout`, the `bounties` are whole heads. `elsewhere` counts the others."""
    given = one_or_more(bounties, "bounties")
    heads = _read_heads(given, seating)
    unit.check(given)
    pool = 0.0 if is_blank(bounty_pool) else read_amount("bounty_pool", bounty_pool)
    if 0 < pool < sum(heads) * (1 - ROUNDING):
        raise LimitError(
            f"bounty_pool is less than the {sum(heads):,.2f} of bounties at this table: "
            "give all the bounty money that is still to be won, with those included."
        )
    with blaming("knockout"):
        if not (terms := _read_knockout(knockout)):
            return Bounties(heads, pool)
        if not unit.paid:
            raise UnreadableError("Its bounties are money, so give the prizes too.")
        _check_heads(heads, terms, seating)
        _check_field(terms, max(pool, sum(heads)), len(heads) + elsewhere)
        cash = tuple(head * terms.paid_at_once for head in heads)
        if not elsewhere:
            _check_final_table(pool, heads)
            return Bounties(cash, sum(heads), terms.paid_at_once)
        least = _least_pool(terms, heads, elsewhere)
        if 0 < pool < least * (1 - ROUNDING):
            raise LimitError(
                f"These heads and the {elsewhere:,} at other tables hold at least "
                f"{amount_text(least)}, so the bounty pool cannot be {amount_text(pool)}."
            )
        if pool:
            return Bounties(cash, pool, terms.paid_at_once)
        pool = max(terms.likely_left(len(heads) + elsewhere), least)
        return Bounties(cash, pool, terms.paid_at_once, is_estimate=terms.paid_at_once < 1)


def _read_heads(given: list[Amount], seating: Seating) -> tuple[float, ...]:
    """A single amount is on every head."""
    copies = seating.size if len(given) == 1 else 1
    amounts = read_amounts("bounty", given * copies, "bounties")
    if any(amounts[seating.size :]):
        raise UnreadableError("There are more bounties than stacks: give one beside each stack.")
    by_seat = dict(enumerate(amounts, 1))
    return tuple(by_seat.get(seat) or 0.0 for seat in seating.seats)


def _read_knockout(knockout: Amounts) -> Knockout | None:
    given = one_or_more(knockout, "it")
    if all(map(is_blank, given)):
        return None
    if is_blank(given[0]) or not all(map(is_blank, given[3:])):
        raise UnreadableError(
            "Give the share of a bounty that is paid at once, such as 50%, "
            "then the buy-in's bounty and the entrants."
        )
    names = "The share paid at once", "The buy-in's bounty", "The entrants"
    share, first_bounty, entrants = (
        0 if is_blank(amount) else read_amount(name, amount)
        for name, amount in zip(names, [*given, None, None], strict=False)
    )
    if not 0 < share <= 1:
        raise LimitError(f"The share paid at once must be up to 100%, as 50% is, not {share:g}.")
    return Knockout(share, first_bounty, limits.whole_number(names[2], entrants, 0, MAX_ENTRANTS))


def _check_heads(heads: tuple[float, ...], terms: Knockout, seating: Seating) -> None:
    for player, head in enumerate(heads):
        if not head:
            raise UnreadableError(f"{seating.name(player)} has no bounty: give each whole bounty.")
        if head < terms.first_bounty * (1 - ROUNDING):
            raise LimitError(
                f"The bounty on {seating.name(player)} is less than the buy-in's "
                f"{amount_text(terms.first_bounty)}: give the whole bounty, not only the part "
                "that is paid at once."
            )


def _check_field(terms: Knockout, pool: float, left: int) -> None:
    if 0 < terms.entrants < left:
        raise LimitError(f"{left:,} players are left, of only {terms.entrants:,} entrants.")
    most = terms.most_left(left)
    if terms.entrants and terms.first_bounty and pool > most + _CENT * (terms.entrants - left + 1):
        raise LimitError(
            f"With {left:,} of {terms.entrants:,} left, at most {amount_text(most)} of bounties "
            f"is still to be won, not {amount_text(pool)}. The lobby's whole bounty pool includes "
            "what has been paid."
        )


def _check_final_table(pool: float, heads: tuple[float, ...]) -> None:
    if pool and not math.isclose(pool, sum(heads), abs_tol=_CENT * len(heads)):
        raise LimitError(
            f"With nobody at other tables, the {amount_text(sum(heads))} on these heads is all "
            "that is left to win: leave the bounty pool blank, or add the other tables."
        )


def _least_pool(terms: Knockout, heads: tuple[float, ...], elsewhere: int) -> float:
    if not (terms.first_bounty and terms.entrants):
        raise UnreadableError(
            "Give the buy-in's bounty and the entrants too, for the bounties at other tables."
        )
    return sum(heads) + elsewhere * terms.first_bounty
