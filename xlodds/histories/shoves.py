"""The hero's push-or-fold decisions in tournaments, each as a table that the solver can take."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from xlodds.histories.course import Step, effective_stack, steps
from xlodds.histories.hands import PlayedHand
from xlodds.histories.moves import ANTE, BIG_BLIND, CALL, CHOICES, FOLD, RAISE, RETURN, SMALL_BLIND
from xlodds.histories.record import TOURNAMENT_CHIPS, ZERO, HandError
from xlodds.histories.totals import Result
from xlodds.poker.streets import PREFLOP

MAX_BIG_BLINDS = 15


class Decision(NamedTuple):
    result: Result
    stack: Decimal  # effective, in big blinds
    against: tuple[int, ...]  # the seats that had chosen to go all in
    all_in: bool  # or else the hero folded


class PushSpot(NamedTuple):
    """The arguments of PUSHCHART."""

    stacks: tuple[float, ...]
    blinds: tuple[float, ...]
    seat: int
    against: tuple[int, ...]


def decision_in(result: Result) -> Decision | None:
    """The hero's first choice, if it was to go all in or fold after nothing but the same."""
    hand = result.hand
    if (hand.game, hand.currency) != ("nl-holdem", TOURNAMENT_CHIPS):
        return None
    if (stack := effective_stack(hand, result.seat)) is None or stack > MAX_BIG_BLINDS:
        return None
    against: list[int] = []
    for step in steps(hand):
        street, seat, action, *_ = step.move
        if action not in CHOICES:
            continue
        if street != PREFLOP or not (action == FOLD or _commits(step)):
            break
        if seat == result.seat:
            return Decision(result, stack, tuple(against), action != FOLD)
        if action != FOLD:
            against.append(seat)
    return None


def _commits(step: Step) -> bool:
    """A bet that covers everyone else is as good as all in."""
    opponents = step.live - {step.move.seat}
    covers = all(step.total >= step.in_front[seat] + step.behind[seat] for seat in opponents)
    return step.move.action in (CALL, RAISE) and (step.move.all_in or covers)


def spot_of(decision: Decision) -> PushSpot:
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
    return PushSpot(
        tuple(float(hand.seat_stacks[seat]) for seat in order),
        tuple(map(float, blinds)),
        order.index(decision.result.seat) + 1,
        tuple(order.index(seat) + 1 for seat in decision.against),
    )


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
