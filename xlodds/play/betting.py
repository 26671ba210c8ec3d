"""The betting of one no-limit hand: whose turn it is and what they may do. It knows no cards."""

from collections import deque
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from xlodds.play.actions import Action, Kind, legal_kinds
from xlodds.poker.raises import is_reopened, min_raise_to


class Turn(NamedTuple):
    seat: int
    to_call: int
    legal: tuple[Kind, ...]
    min_raise: int  # the limits of `Action.to`, both 0 where no raise is allowed
    max_raise: int


@cache
def clockwise(players: int, after: int) -> tuple[int, ...]:
    """Every seat, starting to the left of `after` and ending with it."""
    return tuple((after + step) % players for step in range(1, players + 1))


def button_for(players: int, big_blind_seat: int) -> int:
    """Heads-up, the button posts the small blind."""
    return (big_blind_seat - (1 if players == 2 else 2)) % players


class Betting:
    """Starts with the blinds posted. Answer each `next_turn` with `act`."""

    def __init__(self, stacks: Sequence[int], button: int, big_blind: int) -> None:
        players = len(stacks)
        self.button = button
        self.big_blind = big_blind
        self.stacks = list(stacks)
        self.folded = [False] * players
        self.live = players  # how many have not folded
        self.pot = 0
        self.raised = False  # before the flop
        self.earlier_bets: tuple[tuple[int, ...], ...] = ()
        self._able = players  # how many are live and have chips left
        self._open_street()

        small = button if players == 2 else (button + 1) % players
        big = (small + 1) % players
        self._put_in(small, min(big_blind // 2, stacks[small]))
        self._put_in(big, min(big_blind, stacks[big]))
        self._price = big_blind  # even if the big blind could not post it all
        self.waiting = self._able_after(big)

    def _open_street(self) -> None:
        self.bets = [0] * len(self.stacks)
        self._price = 0  # the bet that a player must match to stay in
        self._largest_raise = 0
        self._acted: set[int] = set()

    def next_turn(self) -> Turn | None:
        """None once the street's betting is over."""
        if not self.waiting:
            return None
        seat = self.waiting.popleft()
        bet, stack = self.bets[seat], self.stacks[seat]
        if self._able == 1:  # with nobody left to bet against, only real chips need matching
            self._price = max(self.bets)
            if bet == self._price or self.live == 1:
                return None
        owed = self._price - bet
        is_open = seat not in self._acted or is_reopened(owed, self._largest_raise, self.big_blind)
        if is_open and stack > owed and self._could_be_called(seat):
            least = min(min_raise_to(self._price, self._largest_raise, self.big_blind), bet + stack)
            return Turn(seat, owed, legal_kinds(owed > 0, True), least, bet + stack)
        return Turn(seat, min(owed, stack), legal_kinds(owed > 0, False), 0, 0)

    def act(self, turn: Turn, action: Action) -> None:
        """Carry out an action that `turn` allows."""
        seat = turn.seat
        self._acted.add(seat)
        if action.kind == "fold":
            self.folded[seat] = True
            self.live -= 1
            self._able -= 1
        elif action.kind == "call":
            self._put_in(seat, turn.to_call)
        elif action.kind == "raise":
            self.waiting = self._able_after(seat)
            self.waiting.pop()  # the raiser
            self._put_in(seat, action.to - self.bets[seat])
            self._largest_raise = max(self._largest_raise, action.to - self._price)
            self._price = action.to
            self.raised = self.raised or not self.earlier_bets

    def next_street(self) -> None:
        self.earlier_bets += (tuple(self.bets),)
        self._open_street()
        self.waiting = self._able_after(self.button)

    def is_over(self) -> bool:
        """Between streets: whether too few players have chips left for any more betting."""
        return self._able < 2

    def invested(self) -> list[int]:
        """What each seat has put in over the whole hand."""
        return list(map(sum, zip(*self.earlier_bets, self.bets, strict=True)))

    def _put_in(self, seat: int, chips: int) -> None:
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        self.pot += chips
        if not self.stacks[seat]:
            self._able -= 1

    def _able_after(self, last: int) -> deque[int]:
        stacks, folded = self.stacks, self.folded
        return deque(
            [seat for seat in clockwise(len(stacks), last) if stacks[seat] and not folded[seat]]
        )

    def _could_be_called(self, raiser: int) -> bool:
        for seat, stack in enumerate(self.stacks):
            if stack + self.bets[seat] > self._price and seat != raiser and not self.folded[seat]:
                return True
        return False
