"""A hand's actions, in the same words whatever the site, and what each does to the chips."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from xlodds.histories.record import ZERO
from xlodds.poker.streets import PREFLOP, Street

CHOICES = FOLD, CHECK, CALL, BET, RAISE = "fold", "check", "call", "bet", "raise"
ANTE, SMALL_BLIND, BIG_BLIND, DEAD_BLIND = "ante", "small blind", "big blind", "dead blind"
POST, STRADDLE, RETURN = "post", "straddle", "return"
DEAD_MONEY = ANTE, DEAD_BLIND  # which does not count towards a call


class Move(NamedTuple):
    street: Street
    seat: int  # the player's place in the record's stacks
    action: str
    amount: Decimal  # the chips added, which for an uncalled bet's return is negative
    all_in: bool
    could_raise: bool = False

    def __reduce__(self) -> tuple[object, ...]:
        return shared_move, tuple(self)


@lru_cache(maxsize=1 << 16)
def shared_move(*fields: Any) -> Move:
    """Most moves recur in hand after hand, and sharing them saves much of an import's memory."""
    return Move(*fields)


class Chips:
    """Where the chips lie, by seat. Whatever follows a hand's course moves them with this."""

    __slots__ = ("behind", "in_front", "pot", "street", "to_match")

    def __init__(self, stacks: Iterable[Decimal], big_blind: Decimal, pot: Decimal) -> None:
        self.street = PREFLOP
        self.pot = pot  # with this street's bets
        self.behind = list(stacks)
        self.in_front = [ZERO] * len(self.behind)  # the bets on this street
        self.to_match = big_blind  # even if the big blind is all in for less

    def start(self, street: Street) -> None:
        self.street, self.to_match = street, ZERO
        self.in_front = [ZERO] * len(self.behind)

    def put_in(self, seat: int, action: str, amount: Decimal) -> None:
        self.pot += amount
        self.behind[seat] -= amount
        if action not in DEAD_MONEY:
            total = self.in_front[seat] = self.in_front[seat] + amount
            if total > self.to_match:
                self.to_match = total

    def reach(self, seat: int) -> Decimal:
        """The most that the seat's bet on this street can come to."""
        return self.in_front[seat] + self.behind[seat]
