"""A hand that was heads-up on the flop, as a spot that the solver can take and a line in it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xlodds.histories.course import Step, dealt_in, steps
from xlodds.histories.hands import PlayedHand
from xlodds.histories.moves import BET, CALL, CHOICES, FOLD, RAISE
from xlodds.histories.preflop_ranges import book_range
from xlodds.histories.record import UNKNOWN_STACK, HandError
from xlodds.poker.cards import Cards, read_cards
from xlodds.poker.range_book import example_book
from xlodds.poker.ranges import read_range
from xlodds.poker.streets import FLOP, POSTFLOP_STREETS, PREFLOP, Street
from xlodds.solvers.postflop.lines import Point
from xlodds.solvers.postflop.payoffs import ChipPayoffs
from xlodds.solvers.postflop.sizes import ALL_IN, Size, Sizes
from xlodds.solvers.postflop.spot import PostflopSpot, SpotCards
from xlodds.solvers.postflop.tree import Betting

# On a street where none was made. More sizes would make a deep flop too large to solve.
DEFAULT_SIZES = {BET: Size("%", 75), RAISE: ALL_IN}


class PlayedFlop(NamedTuple):
    spot: PostflopSpot
    ranges: tuple[str, str]  # as they are written, for OOP and IP
    end: Point  # of the line that was played


class _Choice(NamedTuple):
    street: Street
    action: str
    size: Size | None = None


def played_flop(hand: PlayedHand) -> PlayedFlop:
    """Raises `HandError` with the reason, if the hand is not the solver's game."""
    course = [step for step in steps(hand) if step.move.action in CHOICES]
    postflop = [step for step in course if step.move.street != PREFLOP]
    folded = {s.move.seat for s in course if s.move.street == PREFLOP and s.move.action == FOLD}
    seats = dealt_in(hand) - folded
    if hand.game not in ("nl-holdem", "plnl-holdem") or hand.double_board:
        raise HandError("The solver plays no-limit hold'em on one board")
    if not hand.board:
        raise HandError("It ended before the flop")
    if len(seats) > 2:
        raise HandError(f"The solver is for two players, and {len(seats)} saw the flop")
    if not postflop or not all(postflop[0].behind[seat] for seat in seats):
        raise HandError("A player was all in before the flop")
    if any(hand.seat_stacks[seat] == UNKNOWN_STACK for seat in seats):
        raise HandError("The site does not print a player's stack")

    first, board = postflop[0], read_cards(hand.board)
    [in_position] = seats - {first.move.seat}
    oop, ip = (book_range(hand, s, example_book()).text for s in (first.move.seat, in_position))
    choices = list(_choices(postflop, seats))
    stack = min(first.behind[seat] for seat in seats)
    betting = Betting(float(first.pot), float(stack), _sizes(choices, BET), _sizes(choices, RAISE))
    cards = SpotCards((read_range(oop), read_range(ip)), board[:FLOP])
    spot = PostflopSpot(cards, betting, ChipPayoffs())
    return PlayedFlop(spot, (oop, ip), _followed(spot, choices, board))


def _choices(postflop: Sequence[Step], seats: frozenset[int]) -> Iterator[_Choice]:
    """To bet the shorter stack is to go all in, and a raise over that is a call."""
    all_in = False
    for step in postflop:
        street, action = step.move.street, step.move.action
        if all_in:
            yield _Choice(street, FOLD if action == FOLD else CALL)
            return
        if action == FOLD and not step.to_call:  # which the solver does not offer
            return
        if action not in (BET, RAISE):
            yield _Choice(street, action)
        elif all_in := step.total >= min(step.in_front[s] + step.behind[s] for s in seats):
            yield _Choice(street, action, ALL_IN)
        elif action == BET:
            yield _Choice(street, action, Size("%", float(100 * step.total / step.pot)))
        else:
            yield _Choice(street, action, Size("x", float(step.total / step.to_match)))


def _sizes(choices: Sequence[_Choice], action: str) -> Sizes:
    def on(street: Street) -> tuple[Size, ...]:
        used = (each.size for each in choices if (each.street, each.action) == (street, action))
        return tuple(dict.fromkeys(filter(None, used))) or (DEFAULT_SIZES[action],)

    return tuple((on(street), on(street)) for street in POSTFLOP_STREETS.values())


def _followed(spot: PostflopSpot, choices: Sequence[_Choice], board: Cards) -> Point:
    point = Point(spot.tree.root)
    for _, action, size in choices:
        fits = [size in move.sizes if size else move.verb == action for move in point.node.moves]
        if True not in fits:
            raise HandError("The betting was not in turn")
        point = point.after(fits.index(True))
        while point.node.kind == "next card" and point.node.street < len(board):
            point = point.after(board[point.node.street])
    return point
