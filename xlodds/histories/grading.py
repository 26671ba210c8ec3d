"""What the hero's shoves and folds cost, against the equilibrium of each real table."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from xlodds import progress
from xlodds.engine.parallel import in_order
from xlodds.errors import OddsError
from xlodds.histories.record import HandError
from xlodds.histories.shoves import Decision, PushSpot, decision_in, spot_of
from xlodds.histories.structures import Structure, TournamentKey, tournament_of
from xlodds.histories.totals import Result
from xlodds.poker.hands import CLASS_NAMES, hand_class
from xlodds.solvers.jobs import job_for
from xlodds.solvers.tournament.push_ranges import PushRanges
from xlodds.solvers.tournament.reader import read_table
from xlodds.solvers.tournament.solution import TableProblem


class Grade(NamedTuple):
    """In big blinds."""

    gain: float  # of going all in over folding
    loss: float  # of what the hero did, beside the better choice


class Graded(NamedTuple):
    decision: Decision
    in_prizes: bool  # or else in chips
    grade: Grade | None
    reason: str = ""  # why there is no grade


class Grading:
    """Finds the decisions and looks in the cache first, so that the time left can be told."""

    def __init__(
        self,
        results: Iterable[Result],
        structures: Mapping[TournamentKey, Structure],
        prizes: tuple[float, ...] | None = None,
    ) -> None:
        self._spots: list[tuple[Decision, PushSpot, TableProblem]] = []
        self._refused: list[Graded] = []
        for decision in filter(None, map(decision_in, results)):
            structure = structures[tournament_of(decision.result.hand)]
            at_stake = prizes if structure.single_table else None
            try:
                if structure.knockout:
                    raise HandError("The tournament has bounties, which change the price of a call")
                self._spots.append((decision, *_checked_spot(decision, at_stake)))
            except OddsError as error:
                self._refused.append(Graded(decision, bool(at_stake), None, str(error)))
        problems = dict.fromkeys(problem for *_, problem in self._spots)
        self.unsolved = [problem for problem in problems if not job_for(problem).is_solved]

    @property
    def decisions(self) -> int:
        return len(self._spots) + len(self._refused)

    @property
    def seconds_needed(self) -> float:
        work = sum(problem.estimate() for problem in self.unsolved)
        return work / (os.cpu_count() or 1)

    def run(self) -> list[Graded]:
        """The costliest first, and last those with no grade."""
        # With a table for every core, each solve needs only one.
        threads = 1 if len(self.unsolved) >= (os.cpu_count() or 1) else None
        graded = []
        for each in in_order(lambda spot: _graded(*spot, threads), self._spots):
            graded.append(each)
            progress.report(len(graded), len(self._spots))
        return sorted(
            [*graded, *self._refused], key=lambda g: -g.grade.loss if g.grade else math.inf
        )


def grades_by_unit(graded: Sequence[Graded]) -> Iterator[tuple[bool, list[Grade]]]:
    """Those in chips and then those in prizes, if any. The two cannot be added together."""
    for in_prizes in False, True:
        if grades := [each.grade for each in graded if each.grade and each.in_prizes == in_prizes]:
            yield in_prizes, grades


def loss_per_100(grades: Sequence[Grade]) -> float:
    return 100 * math.fsum(grade.loss for grade in grades) / len(grades)


def _checked_spot(
    decision: Decision, prizes: tuple[float, ...] | None
) -> tuple[PushSpot, TableProblem]:
    if len(decision.result.cards) != len("AhKh"):
        raise HandError("Your cards are not known")
    spot = spot_of(decision)
    table = read_table(spot.stacks, spot.blinds, prizes)
    if not table.game.has_choice(table.spot(spot.seat, spot.against)):
        raise HandError("You could have stayed in for nothing")
    return spot, TableProblem(table)


def _graded(
    decision: Decision, spot: PushSpot, problem: TableProblem, threads: int | None
) -> Graded:
    game = problem.table.game
    try:
        with progress.watched_by(None):
            solved = PushRanges.of(problem.table, job_for(problem).result(threads=threads))
    except OddsError:
        return Graded(decision, bool(game.prizes), None, "The table did not reach an equilibrium")
    gains = solved.chart(spot.seat, spot.against).gain.ravel()
    gain = float(gains[CLASS_NAMES.index(hand_class(decision.result.cards))]) / game.big_blind_worth
    if np.isnan(gain):
        return Graded(
            decision, bool(game.prizes), None, "Your cards hardly fit those of the all-ins"
        )
    loss = max(0.0, -gain if decision.all_in else gain)
    return Graded(decision, bool(game.prizes), Grade(gain, loss))
