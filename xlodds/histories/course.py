"""The course of a hand: the pot and the stacks at each action, and the betting in a few words."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from xlodds.histories.hands import PlayedHand
from xlodds.histories.moves import (
    ANTE,
    BET,
    CALL,
    CHECK,
    CHOICES,
    FOLD,
    RAISE,
    RETURN,
    Chips,
    Move,
)
from xlodds.histories.record import UNKNOWN_STACK, ZERO
from xlodds.poker.streets import PREFLOP, STREETS, Street

_POTS_BY_RAISES = "Limped", "Raised", "3-bet", "4-bet"


class Step(NamedTuple):
    """A move, and how things stood just before it."""

    move: Move
    pot: Decimal  # with this street's bets
    in_front: tuple[Decimal, ...]  # each seat's bet on this street
    behind: tuple[Decimal, ...]  # each seat's chips
    to_match: Decimal
    live: frozenset[int]  # the seats that were dealt in and have not folded

    @property
    def total(self) -> Decimal:
        """The player's bet on this street, after the move."""
        return self.in_front[self.move.seat] + self.move.amount

    @property
    def to_call(self) -> Decimal:
        """A short big blind costs no more than an opponent could match."""
        seat = self.move.seat
        deepest = max(
            bet + self.behind[other] if other in self.live else bet
            for other, bet in enumerate(self.in_front)
            if other != seat
        )
        owed = max(min(self.to_match, deepest) - self.in_front[seat], ZERO)
        return min(owed, self.behind[seat])

    @property
    def pot_odds(self) -> float:
        """The equity that a call needs. A player cannot win more of a bet than he matches."""
        matched = self.in_front[self.move.seat] + self.to_call
        out_of_reach = sum(max(bet - matched, ZERO) for bet in self.in_front)
        return float(self.to_call / (self.pot - out_of_reach + self.to_call))


def dealt_in(hand: PlayedHand) -> frozenset[int]:
    return frozenset(seat for seat, position in enumerate(hand.seat_positions) if position)


def _replayed(hand: PlayedHand) -> Iterator[tuple[Move, Chips]]:
    """Each move, and the chips just before it. They are one object, which the move then changes."""
    chips = Chips(hand.seat_stacks, hand.big_blind, hand.cash_drop)
    for move in hand.moves:
        if move.street != chips.street:
            chips.start(move.street)
        yield move, chips
        if move.amount:
            chips.put_in(move.seat, move.action, move.amount)


def steps(hand: PlayedHand) -> Iterator[Step]:
    live = dealt_in(hand)
    for move, chips in _replayed(hand):
        in_front, behind = tuple(chips.in_front), tuple(chips.behind)
        yield Step(move, chips.pot, in_front, behind, chips.to_match, live)
        if move.action == FOLD:
            live -= {move.seat}


def effective_stack(hand: PlayedHand, seat: int) -> Decimal | None:
    """In big blinds, against the deepest opponent who is still in at the player's first choice.

    None if that depends on a stack that the site does not print.
    """
    opponents = dealt_in(hand) - {seat}
    for move in hand.moves:
        if move.seat == seat and move.action in CHOICES:
            break
        if move.action == FOLD and len(opponents) > 1:
            opponents -= {move.seat}
    own, stacks = hand.seat_stacks[seat], [hand.seat_stacks[other] for other in opponents]
    if UNKNOWN_STACK in (own, *stacks) and not any(own <= each < UNKNOWN_STACK for each in stacks):
        return None
    return min(own, max(stacks)) / hand.big_blind


def kind_of_pot(hand: PlayedHand) -> str:
    """By the raises before the flop, of which three or more make a 4-bet pot."""
    actions = [move.action for move in hand.moves if move.street == PREFLOP]
    if raises := actions.count(RAISE):
        return _POTS_BY_RAISES[min(raises, len(_POTS_BY_RAISES) - 1)]
    if all(action in (ANTE, RETURN) for action in actions):
        return "Bomb pot" if any(move.action in CHOICES for move in hand.moves) else "Antes only"
    return "Limped" if hand.board or CALL in actions else "Walk"


def betting_in_words(hand: PlayedHand, hero: int) -> list[str]:
    """For each street, as in "BB checks, you bet 50%, BB shoves 31 bb, you call".

    Before the flop, an opponent who folds at once is left out.
    """
    told: dict[Street, list[str]] = {street: [] for street in STREETS}
    involved, bet_on, raises = {hero}, {PREFLOP}, 0
    for (street, seat, action, amount, all_in, _), chips in _replayed(hand):
        if action not in CHOICES or (action == FOLD and street == PREFLOP and seat not in involved):
            continue
        involved.add(seat)
        if action != CHECK:
            bet_on.add(street)
        verb, rest = action, ""
        if all_in and action in (BET, RAISE):
            verb, rest = "shove", f" {_big_blinds(chips.in_front[seat] + amount, hand)}"
        elif action == BET:
            rest = f" {amount / chips.pot:.0%}" if chips.pot else ""
        elif action == RAISE:
            verb = f"{raises + 2}-bet" if street == PREFLOP and raises else action
            rest = f" to {_big_blinds(chips.in_front[seat] + amount, hand)}"
        elif all_in and action != CHECK:
            rest = " all in"
        elif action == CALL and street == PREFLOP and not raises:
            verb = "limp"
        raises += action == RAISE
        who = f"you {verb}" if seat == hero else f"{hand.seat_positions[seat]} {verb}s"
        told[street].append(who + rest)
    return [
        "checked through" if phrases and street not in bet_on else ", ".join(phrases)
        for street, phrases in told.items()
    ]


def _big_blinds(amount: Decimal, hand: PlayedHand) -> str:
    return f"{amount / hand.big_blind:.1f}".removesuffix(".0") + " bb"
