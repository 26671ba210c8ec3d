"""A played hand's betting tree: the sizes that were bet, and a few that might have been."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xlodds.histories.course import Step
from xlodds.histories.moves import BET, CALL, FOLD, RAISE
from xlodds.poker.streets import FLOP, POSTFLOP_STREETS, Street
from xlodds.solvers.postflop.sizes import Size, Sizes
from xlodds.solvers.postflop.tree import Betting

# All are shares of the pot, for a raise once the bet is called. A player's sizes hold on every line
# of their street, so one who had only an odd size would be too easy to play against.
SMALL_BET, LARGE_BET, USUAL_RAISE = Size("%", 33), Size("%", 75), Size("%", 50)
LARGE_BETS = 55, 125  # beside one of these the hero's other size is small, and otherwise large
ORDINARY, ORDINARY_LATER_BETS = (20, 150), (45, 150)  # any other size has the usual one beside it
RAISE_CAP = 2  # so that a raise can be raised
ALL_IN_THRESHOLD = 0.2


class Choice(NamedTuple):
    step: Step
    action: str
    size: Size | None = None
    left: float = math.inf  # behind a wager that is not all in, as a share of the pot once called


def choices_in(course: Sequence[Step]) -> Iterator[Choice]:
    """Of two players. To bet the shorter stack is to go all in, and a raise over that is a call."""
    all_in = False
    for step in course:
        action = step.move.action
        if all_in:
            yield Choice(step, FOLD if action == FOLD else CALL)
            return
        if action not in (BET, RAISE):
            yield Choice(step, action)
            continue
        most = min(step.in_front[seat] + step.behind[seat] for seat in step.live)
        total, all_in = min(step.total, most), step.total >= most
        faced, before = step.to_match, step.pot - sum(step.in_front)
        percent = 100 * (total - faced) / (before + 2 * faced)
        rounded = math.ceil(10 * percent) / 10 if all_in else float(f"{float(percent):g}")
        left = math.inf if all_in else float((most - total) / (before + 2 * total))
        yield Choice(step, action, Size("%", rounded), left)


def betting_of(choices: Sequence[Choice], seats: Sequence[int], hero: int | None) -> Betting:
    """`seats` are OOP's and IP's."""

    def made(street: Street, seat: int) -> list[Choice]:
        return [c for c in choices if (c.step.move.street, c.step.move.seat) == (street, seat)]

    def used(street: Street, seat: int, action: str) -> tuple[Size, ...]:
        sizes = (choice.size for choice in made(street, seat) if choice.action == action)
        return tuple(dict.fromkeys(filter(None, sizes)))

    streets = POSTFLOP_STREETS.values()
    bets: Sizes = tuple(
        tuple(_bets(used(street, seat, BET), street, seat == hero) for seat in seats)
        for street in streets
    )
    raises: Sizes = tuple(
        tuple(_with_usual(used(street, seat, RAISE), USUAL_RAISE, ORDINARY) for seat in seats)
        for street in streets
    )
    raised_on = [choice.step.move.street for choice in choices if choice.action == RAISE]
    start, least_left = choices[0].step, min(choice.left for choice in choices)
    return Betting(
        float(start.pot),
        float(min(start.behind[seat] for seat in seats)),
        bets,
        raises,
        donk_bets=bets,
        all_in_threshold=ALL_IN_THRESHOLD if least_left > 1.01 * ALL_IN_THRESHOLD else 0,
        raise_cap=max(RAISE_CAP, *map(raised_on.count, streets)),
    )


def _bets(used: tuple[Size, ...], street: Street, is_hero: bool) -> tuple[Size, ...]:
    if is_hero and used:
        return *used, SMALL_BET if _has(used, LARGE_BETS) else LARGE_BET
    if street == FLOP:
        return _with_usual(used, SMALL_BET, ORDINARY)
    return _with_usual(used, LARGE_BET, ORDINARY_LATER_BETS)


def _with_usual(used: tuple[Size, ...], usual: Size, ordinary: tuple[int, int]) -> tuple[Size, ...]:
    return used if _has(used, ordinary) else (*used, usual)


def _has(sizes: tuple[Size, ...], percentages: tuple[int, int]) -> bool:
    least, most = percentages
    return any(least <= size.number <= most for size in sizes)
