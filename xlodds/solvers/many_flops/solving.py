"""Solving a spot on every flop of a list, a flop to a core."""

from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

import psutil

from xlodds import progress
from xlodds.engine.isomorphism import symmetries
from xlodds.engine.parallel import in_order, thread_count
from xlodds.engine.settings import Settings
from xlodds.errors import ImpossibleDealError, UnreadableError, blaming
from xlodds.poker.cards import cards_text, suit_of
from xlodds.poker.ranges import RangeLike
from xlodds.solvers.jobs import Job, job_for
from xlodds.solvers.many_flops.flop_lists import FlopList, FlopsLike, read_flops
from xlodds.solvers.many_flops.report import SolvedFlops
from xlodds.solvers.many_flops.summary import FlopProblem, FlopSummary
from xlodds.solvers.postflop.cost import SOLVING_ON
from xlodds.solvers.postflop.locks import locked_nodes, treat_suits_alike
from xlodds.solvers.postflop.problem import SpotProblem
from xlodds.solvers.postflop.reader import read_spot
from xlodds.solvers.postflop.sizes import SizesLike
from xlodds.solvers.postflop.spot import PostflopSpot
from xlodds.solvers.postflop.stakes import StackLike

WAYS_TO_ORDER_SUITS = 24
BYTES_FOR_TABLES = 10**8


def solve_flops(
    oop: RangeLike,
    ip: RangeLike,
    flops: FlopsLike,
    pot: float | str,
    stack: StackLike,
    bets: SizesLike = "75%",
    raises: SizesLike = "3x",
    *,
    method: str = "quick",
    threads: int | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> SolvedFlops:
    """Solve one spot on many flops: 25, 50 or 100 that stand for all, "all", or your own list.

    It takes the other arguments of `solve` by name. Each flop's summary is kept in the cache
    folder, so a run that was stopped goes on where it was. An `executor` runs it on a cluster.
    """
    spot = read_spot(oop, ip, None, pot, stack, bets=bets, raises=raises, method=method, **options)
    return solved_on(spot, read_flops(flops), Settings(threads=threads).threads, executor)


def solved_on(
    spot: PostflopSpot,
    flops: FlopList,
    threads: int | None = None,
    executor: Executor | None = None,
) -> SolvedFlops:
    if flops.stands_for_all:
        _check_suits_are_alike(spot)
    spots = [each for each in map(spot.on, flops.flops) if each.cards.can_meet]
    if not spots:
        raise ImpossibleDealError("The ranges cannot meet on any of these flops.")
    _check_locks(spots)
    problems = [FlopProblem(replace(each, is_derived=True)) for each in spots]

    at_once, found = thread_count(threads), {}
    if unsolved := [each.spot for each in problems if not Job(each).is_solved]:
        # With more suits on the board, fewer hands and turns are alike.
        largest = max(unsolved, key=lambda each: len(set(map(suit_of, each.board))))
        cost = SpotProblem(largest).checked_cost()
        room = psutil.virtual_memory().available // (SOLVING_ON * cost.bytes + BYTES_FOR_TABLES)
        at_once = max(min(at_once, room), 1)
        for problem in problems:
            problem.seconds = SOLVING_ON * cost.seconds
    for each, summary in zip(spots, in_order(_summary, problems, at_once, executor), strict=True):
        found[each.board] = summary
        progress.report(len(found), len(spots))
    blank = FlopSummary.blank(spot.tree.streets[0][0])
    return SolvedFlops(spot, flops, [found.get(flop, blank) for flop in flops.flops])


def _summary(problem: FlopProblem) -> FlopSummary:
    with progress.watched_by(None), blaming(cards_text(problem.spot.board)):
        return job_for(problem).result(threads=1)


def _check_suits_are_alike(spot: PostflopSpot) -> None:
    is_even = len(symmetries(spot.cards.ranges, (), ())) == WAYS_TO_ORDER_SUITS
    if not (is_even and treat_suits_alike(spot)):
        raise UnreadableError(
            "A range or a lock names suits, so one flop cannot stand for those like it in other "
            "suits: list the flops yourself."
        )


def _check_locks(spots: list[PostflopSpot]) -> None:
    """A lock on flushes has no hand on most flops. It is a mistake only if that is so on all."""
    for number in range(len(spots[0].locks)):
        for spot in spots:
            try:
                locked_nodes(spot, spot.tree, must_fit=[number])
                break
            except UnreadableError:
                if spot is spots[-1]:
                    raise
