"""What the hero's shoves and folds cost, against the equilibrium of each real table."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from xlodds import progress
from xlodds.arrays import Floats
from xlodds.engine.parallel import in_order
from xlodds.errors import OddsError
from xlodds.histories.record import HandError
from xlodds.histories.shoves import Decision, PushSpot, decision_in, spot_of
from xlodds.histories.structures import Structure, TournamentKey, tournament_of
from xlodds.histories.totals import Result
from xlodds.poker.hands import CLASS_NAMES, hand_class
from xlodds.solvers import cache
from xlodds.solvers.tournament.push_ranges import push_ranges
from xlodds.solvers.tournament.reader import read_table
from xlodds.study.icm import place_prizes

SECONDS_PER_SOLVE = {2: 0.1, 3: 0.3, 4: 0.5, 5: 0.7, 6: 1, 7: 1.5, 8: 2, 9: 3}  # on one core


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
        self._spots: list[tuple[Decision, PushSpot]] = []
        self._refused: list[Graded] = []
        for decision in filter(None, map(decision_in, results)):
            structure = structures[tournament_of(decision.result.hand)]
            at_stake = prizes if structure.single_table else None
            try:
                if structure.knockout:
                    raise HandError("The tournament has bounties, which change the price of a call")
                self._spots.append((decision, _checked_spot(decision, at_stake)))
            except OddsError as error:
                self._refused.append(Graded(decision, bool(at_stake), None, str(error)))
        spots = dict.fromkeys(spot for _, spot in self._spots)
        self._gains = {spot: kept["gain"] for spot in spots if (kept := cache.load(repr(spot)))}
        self.unsolved = [spot for spot in spots if spot not in self._gains]

    @property
    def decisions(self) -> int:
        return len(self._spots) + len(self._refused)

    @property
    def seconds_needed(self) -> float:
        work = sum(SECONDS_PER_SOLVE[len(spot.stacks)] for spot in self.unsolved)
        return work / (os.cpu_count() or 1)

    def run(self) -> list[Graded]:
        """The costliest first, and last those with no grade."""
        # With a table for every core, each solve needs only one.
        threads = 1 if len(self.unsolved) >= (os.cpu_count() or 1) else None
        solves = in_order(partial(_solve, threads=threads), self.unsolved)
        for done, (spot, gains) in enumerate(zip(self.unsolved, solves, strict=True), 1):
            self._gains[spot] = gains
            cache.save(repr(spot), {"gain": gains})
            progress.report(done, len(self.unsolved))
        graded = [_graded(decision, spot, self._gains[spot]) for decision, spot in self._spots]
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


def _checked_spot(decision: Decision, prizes: tuple[float, ...] | None) -> PushSpot:
    if len(decision.result.cards) != len("AhKh"):
        raise HandError("Your cards are not known")
    spot = spot_of(decision)._replace(prizes=prizes)
    table = read_table(spot.stacks, spot.blinds, prizes, None, None)
    if not table.game.has_choice(table.spot(spot.seat, spot.against)):
        raise HandError("You could have stayed in for nothing")
    return spot


def _solve(spot: PushSpot, threads: int | None) -> Floats:
    """The gain of each starting hand, in chips or prize money."""
    with progress.watched_by(None):
        solved = push_ranges(spot.stacks, spot.blinds, spot.prizes, threads=threads)
    gains: Floats = solved.chart(spot.seat, spot.against).gain.ravel()
    return gains


def _graded(decision: Decision, spot: PushSpot, gains: Floats) -> Graded:
    gain = float(gains[CLASS_NAMES.index(hand_class(decision.result.cards))])
    if np.isnan(gain):
        return Graded(
            decision,
            bool(spot.prizes),
            None,
            "Your cards hardly fit beside the ranges that are all in",
        )
    worth = spot.blinds[1]
    if spot.prizes:  # its share of what is still at stake, which heads-up gives the gain in chips
        prizes = place_prizes(spot.prizes, len(spot.stacks))
        worth *= float((prizes - prizes.min()).sum()) / sum(spot.stacks)
    gain /= worth
    loss = max(0.0, -gain if decision.all_in else gain)
    return Graded(decision, bool(spot.prizes), Grade(gain, loss))
