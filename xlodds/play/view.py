"""What a strategy sees when it is to act."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from xlodds.play.actions import CALL, CHECK, FOLD, Action, Kind
from xlodds.poker.cards import Cards, Hand
from xlodds.poker.hands import combo_index
from xlodds.poker.ranges import read_range
from xlodds.poker.streets import Street

_read_range = lru_cache(maxsize=1024)(read_range)


class View(NamedTuple):
    """One player's knowledge at one moment. Seats count from 0, clockwise."""

    hand: Hand
    board: Cards
    pot: int
    """Every chip put in so far, this street's bets included."""
    to_call: int
    """What a call costs, which is never more than the player's stack."""
    legal: tuple[Kind, ...]
    min_raise: int
    """The least that the player's bet on this street may be raised to, or 0 if it may not be."""
    max_raise: int
    stacks: tuple[int, ...]
    """The chips that each seat has left."""
    bets: tuple[tuple[int, ...], ...]
    """`bets[street][seat]`, blinds included. The last street is this one."""
    folded: tuple[bool, ...]
    seat: int
    button: int
    big_blind: int
    behind: int
    """How many players are still to act on this street if this one does not raise."""
    raised: bool
    """Whether anyone has raised before the flop."""
    tables_left: int
    random: Random
    """The player's own seeded source, which has nothing to do with the deck's."""

    @property
    def street(self) -> str:
        """One of "preflop", "flop", "turn" and "river"."""
        return Street(len(self.board)).word

    @property
    def players(self) -> int:
        """How many were dealt in at this table."""
        return len(self.stacks)

    @property
    def stack(self) -> int:
        return self.stacks[self.seat]

    @property
    def effective_stack(self) -> int:
        """The player's chips before the hand, or the richest live opponent's if those are fewer."""
        before = list(map(sum, zip(self.stacks, *self.bets, strict=True)))
        rivals = (
            chips
            for seat, chips in enumerate(before)
            if seat != self.seat and not self.folded[seat]
        )
        return min(before[self.seat], max(rivals))

    @property
    def pot_odds(self) -> float:
        """The equity that a call needs. Chips that the player cannot match cannot be won."""
        if not self.to_call:
            return 0.0
        matched = self.bets[-1][self.seat] + self.to_call
        out_of_reach = sum(max(bet - matched, 0) for bet in self.bets[-1])
        return self.to_call / (self.pot - out_of_reach + self.to_call)

    def holds(self, hands: str) -> bool:
        """Whether the player's cards have any weight in a range, such as "QQ+,AK"."""
        return bool(_read_range(hands).weights[combo_index(*self.hand)])

    def check_or_fold(self) -> Action:
        return FOLD if self.to_call else CHECK

    def check_or_call(self) -> Action:
        return CALL if self.to_call else CHECK

    def raise_to(self, chips: float) -> Action:
        """The legal raise nearest to `chips` rounded down. Where there is none, check or call."""
        if not self.max_raise:
            return self.check_or_call()
        return Action("raise", int(min(max(chips, self.min_raise), self.max_raise)))

    def all_in(self) -> Action:
        return self.raise_to(self.max_raise)


Strategy = Callable[[View], Action]
