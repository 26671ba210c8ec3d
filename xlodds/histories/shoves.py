"""The hero's push-or-fold decisions in tournaments, each as a table that the solver can take."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from xlodds.histories.course import Step, effective_stack, steps
from xlodds.histories.hands import PlayedHand
from xlodds.histories.moves import ANTE, BIG_BLIND, CALL, CHOICES, FOLD, RAISE, RETURN, SMALL_BLIND
from xlodds.histories.preflop_ranges import BookRange, opening_range
from xlodds.histories.record import TOURNAMENT_CHIPS, ZERO, HandError
from xlodds.histories.totals import Result
from xlodds.poker.range_book import RangeBook
from xlodds.poker.streets import PREFLOP

MAX_BIG_BLINDS = 15
MAX_BIG_BLINDS_OVER_A_RAISE = 25
MAX_OPEN = 4  # big blinds
COMMITTED = Decimal("0.75")  # of the effective stack


class Raise(NamedTuple):
    """By the first player in, who kept chips behind."""

    seat: int
    to: Decimal


class Decision(NamedTuple):
    result: Result
    stack: Decimal  # effective, in big blinds
    raised: Raise | None
    against: tuple[int, ...]  # the seats that had chosen to go all in
    action: str  # a fold, or else the call or raise that put the hero all in
    could_flat: bool  # a call would have left chips to play with


class Opening(NamedTuple):
    seat: int
    to: float
    hands: BookRange


class PushSpot(NamedTuple):
    """The arguments of PUSHCHART. Seats are numbered from 1, in order of action."""

    stacks: tuple[float, ...]
    blinds: tuple[float, ...]
    seat: int
    against: tuple[int, ...]
    opening: Opening | None = None


def decisions_in(results: Iterable[Result]) -> Iterator[Decision]:
    for result in results:
        with suppress(HandError):
            yield decision_of(result)


def decision_of(result: Result) -> Decision:
    """The hero's first choice, if it was to go all in or fold after nothing but the same and
    at most an opening raise. Otherwise raises `HandError` with the reason."""
    hand = result.hand
    if (hand.game, hand.currency) != ("nl-holdem", TOURNAMENT_CHIPS):
        raise HandError("It is not from a no-limit hold'em tournament")
    raised: Raise | None = None
    against: list[int] = []
    for step in steps(hand):
        street, seat, action, *_ = step.move
        if street != PREFLOP or action not in CHOICES:
            continue
        commits = action in (CALL, RAISE) and _commits(step, step.total)
        if seat == result.seat:
            if not (commits or action == FOLD):
                raise HandError("Your first choice was neither to go all in nor to fold")
            stack = _short_stack(result, MAX_BIG_BLINDS_OVER_A_RAISE if raised else MAX_BIG_BLINDS)
            could_flat = not _commits(step, step.to_match)
            return Decision(result, stack, raised, tuple(against), action, could_flat)
        if commits:
            against.append(seat)
        elif action == RAISE and not (raised or against):
            raised = Raise(seat, step.total)
        elif action != FOLD:
            verb = "reraised" if action == RAISE else "called" if raised or against else "limped"
            raise HandError(f"{hand.seat_positions[seat]} {verb} before you, with chips behind")
    raise HandError("You had no choice before the flop")


def _commits(step: Step, bet: Decimal) -> bool:
    """Nobody folds after betting most of the effective stack, so that is as good as all in."""
    stacks = {seat: step.in_front[seat] + step.behind[seat] for seat in step.live}
    own = stacks.pop(step.move.seat)
    return bet >= COMMITTED * min(own, max(stacks.values(), default=ZERO))


def _short_stack(result: Result, most: int) -> Decimal:
    if (stack := effective_stack(result.hand, result.seat)) is None:
        raise HandError("The effective stack is not known")
    if stack > most:
        raise HandError(f"You had over {most} big blinds effective")
    return stack


def spot_of(decision: Decision, book: RangeBook) -> PushSpot:
    """Raises `HandError` with the reason, if the hand is not the solver's game."""
    hand = decision.result.hand
    if "BB" not in hand.seat_positions:
        raise HandError("Nobody posted a big blind")
    last = hand.seat_positions.index("BB")
    clockwise = [*range(last + 1, len(hand.net)), *range(last + 1)]
    order = [seat for seat in clockwise if hand.seat_positions[seat]]
    blinds = _blinds(hand, order)
    choosers = [m.seat for m in hand.moves if m.street == PREFLOP and m.action in CHOICES]
    so_far = [order.index(seat) for seat in choosers[: choosers.index(decision.result.seat) + 1]]
    if so_far != sorted(so_far):
        raise HandError("The players did not act in the order of their seats")
    opening = None
    if raised := decision.raised:
        hands = _raising_range(hand, raised, book)
        opening = Opening(order.index(raised.seat) + 1, float(raised.to), hands)
    return PushSpot(
        tuple(float(hand.seat_stacks[seat]) for seat in order),
        tuple(map(float, blinds)),
        order.index(decision.result.seat) + 1,
        tuple(order.index(seat) + 1 for seat in decision.against),
        opening,
    )


def _raising_range(hand: PlayedHand, raised: Raise, book: RangeBook) -> BookRange:
    """The book's opens are small raises, which leave room to fold."""
    if raised.to > MAX_OPEN * hand.big_blind:
        raise HandError(f"The book has no range for a raise to over {MAX_OPEN} big blinds")
    if 3 * raised.to >= hand.seat_stacks[raised.seat]:
        raise HandError("The book has no range for a raise of a third of the raiser's stack")
    return opening_range(hand, raised.seat, book)


def _blinds(hand: PlayedHand, order: Sequence[int]) -> tuple[Decimal, ...]:
    """The small blind, big blind, ante and big-blind ante that explain all that was posted."""
    posts = {(m.seat, m.action): m.amount for m in hand.moves if m.action not in (*CHOICES, RETURN)}
    *_, small_seat, big_seat = order
    antes = {seat: amount for (seat, action), amount in posts.items() if action == ANTE}
    big_blind_ante = antes[big_seat] if antes.keys() == {big_seat} else ZERO
    ante = ZERO if big_blind_ante else max(antes.values(), default=ZERO)
    small = posts.get((small_seat, SMALL_BLIND), ZERO)

    owed = [(seat, ANTE, ante) for seat in order if ante]
    owed += [(small_seat, SMALL_BLIND, small), (big_seat, BIG_BLIND, hand.big_blind)]
    owed += [(big_seat, ANTE, big_blind_ante)] if big_blind_ante else []
    chips = list(hand.seat_stacks)
    for seat, action, amount in owed:
        due = min(amount, chips[seat])
        chips[seat] -= due
        if posts.pop((seat, action), ZERO) != due:
            raise HandError("The blinds or antes were not posted in the usual way")
    if any(posts.values()):
        raise HandError("Somebody posted a straddle or an extra blind")
    return small, hand.big_blind, ante, big_blind_ante
