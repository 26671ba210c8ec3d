"""What the hero's shoves and folds cost, against the equilibrium of each real table."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from xlodds import progress
from xlodds.engine.parallel import in_order, thread_count
from xlodds.errors import OddsError
from xlodds.histories.moves import FOLD
from xlodds.histories.preflop_ranges import BookRange
from xlodds.histories.record import HandError
from xlodds.histories.shoves import Decision, PushSpot, decisions_in, spot_of
from xlodds.histories.structures import Structure, TournamentKey, tournament_of
from xlodds.histories.totals import Result
from xlodds.poker.hands import CLASS_NAMES, hand_class
from xlodds.poker.range_book import RangeBook, example_book
from xlodds.solvers.jobs import job_for
from xlodds.solvers.tournament.push_ranges import PushRanges
from xlodds.solvers.tournament.reader import read_table
from xlodds.solvers.tournament.solution import TableProblem


class Grade(NamedTuple):
    """In big blinds."""

    gain: float  # of going all in over folding
    loss: float  # of what the hero did, beside the better of the two


class Raiser(NamedTuple):
    """What a grade over a raise takes the raiser to do."""

    hands: BookRange
    opens: float  # the share of all hands
    calls: float  # the share of those, once the hero is all in and the rest have folded


class Question(NamedTuple):
    """A decision, as it is put to the solver."""

    decision: Decision
    spot: PushSpot
    prizes: tuple[float, ...] | None
    problem: TableProblem


class Graded(NamedTuple):
    decision: Decision
    in_prizes: bool  # or else in chips
    grade: Grade | None
    reason: str = ""  # why there is no grade
    question: Question | None = None  # that the grade answers
    raiser: Raiser | None = None  # with one, the grade is a rough guide, and is in no total


class Grading:
    """Finds the decisions and looks in the cache first, so that the time left can be told."""

    def __init__(
        self,
        results: Iterable[Result],
        structures: Mapping[TournamentKey, Structure],
        prizes: tuple[float, ...] | None = None,
        book: RangeBook | None = None,
    ) -> None:
        self._questions: list[Question] = []
        self._refused: list[Graded] = []
        for decision in decisions_in(results):
            structure = structures[tournament_of(decision.result.hand)]
            at_stake = prizes if structure.single_table else None
            try:
                if structure.knockout:
                    raise HandError("The tournament has bounties, which change the price of a call")
                self._questions.append(_question(decision, at_stake, book or example_book()))
            except OddsError as error:
                self._refused.append(Graded(decision, bool(at_stake), None, str(error)))
        problems = dict.fromkeys(question.problem for question in self._questions)
        self.unsolved = [problem for problem in problems if not job_for(problem).is_solved]

    @property
    def decisions(self) -> int:
        return len(self._questions) + len(self._refused)

    @property
    def seconds_needed(self) -> float:
        return sum(problem.estimate() for problem in self.unsolved) / thread_count(None)

    def run(self) -> list[Graded]:
        """Mistakes first, from the costliest and with the rough ones after. Last, no grade."""
        # With a table for every core, each solve needs only one.
        threads = 1 if len(self.unsolved) >= thread_count(None) else None
        graded = []
        for each in in_order(lambda question: _graded(question, threads), self._questions):
            graded.append(each)
            progress.report(len(graded), len(self._questions))
        return sorted([*graded, *self._refused], key=_place_in_list)


def grades_by_unit(graded: Sequence[Graded]) -> Iterator[tuple[bool, list[Grade]]]:
    """Those that count in chips and then in prizes, if any. The two cannot be added together."""
    counted = [each for each in graded if not each.raiser]
    for in_prizes in False, True:
        if grades := [each.grade for each in counted if each.grade and each.in_prizes == in_prizes]:
            yield in_prizes, grades


def loss_per_100(grades: Sequence[Grade]) -> float:
    return 100 * math.fsum(grade.loss for grade in grades) / len(grades)


def _place_in_list(graded: Graded) -> tuple[bool, bool, bool, float]:
    loss = graded.grade.loss if graded.grade else 0
    return not graded.grade, not loss, bool(graded.raiser), -loss


def _question(decision: Decision, prizes: tuple[float, ...] | None, book: RangeBook) -> Question:
    if len(decision.result.cards) != len("AhKh"):
        raise HandError("Your cards are not known")
    spot = spot_of(decision, book)
    opening = spot.opening
    fixed = [(opening.seat, None, opening.hands.text, opening.to)] if opening else None
    table = read_table(spot.stacks, spot.blinds, prizes, fixed=fixed)
    if not table.game.has_choice(table.spot(spot.seat, spot.against)):
        raise HandError("You could have stayed in for nothing")
    return Question(decision, spot, prizes, TableProblem(table))


def _graded(question: Question, threads: int | None) -> Graded:
    decision, spot, prizes, problem = question
    try:
        with progress.watched_by(None):
            solved = PushRanges.of(problem.table, job_for(problem).result(threads=threads))
    except OddsError:
        return Graded(decision, bool(prizes), None, "The table did not reach an equilibrium")
    gains = solved.chart(spot.seat, spot.against).gain.ravel() / problem.table.game.big_blind_worth
    gain = float(gains[CLASS_NAMES.index(hand_class(decision.result.cards))])
    if math.isnan(gain):
        return Graded(decision, bool(prizes), None, "Your cards hardly fit those of the all-ins")
    loss = max(0.0, gain if decision.action == FOLD else -gain)
    return Graded(decision, bool(prizes), Grade(gain, loss), "", question, _raiser(solved, spot))


def _raiser(solved: PushRanges, spot: PushSpot) -> Raiser | None:
    if not (opening := spot.opening):
        return None
    opens = solved.chart(opening.seat).share
    calls = solved.chart(opening.seat, (*spot.against, spot.seat)).share / opens
    return Raiser(opening.hands, opens, calls)
