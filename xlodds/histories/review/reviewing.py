"""Choosing the hands to review, and solving them, a hand to a core."""

from collections.abc import Iterable, Sequence

import psutil

from xlodds import progress
from xlodds.engine.parallel import in_order, thread_count
from xlodds.errors import OddsError
from xlodds.histories.hands import PlayedHand
from xlodds.histories.record import HandError
from xlodds.histories.review.decisions import Review, review_of
from xlodds.histories.review.spots import GAMES, PlayedSpot, played_spot, postflop_choices
from xlodds.poker.cards import read_cards
from xlodds.poker.hands import combo_index
from xlodds.poker.range_book import RangeBook
from xlodds.solvers.jobs import job_for
from xlodds.solvers.postflop.played_line import LineProblem

BYTES_FOR_A_HAND = 10**9


def largest_pots(hands: Iterable[PlayedHand], count: int) -> list[PlayedHand]:
    """In big blinds, of those that were heads-up on the flop and in which the hero then acted."""
    pots = sorted(filter(_can_be_chosen, hands), key=lambda hand: -hand.pot / hand.big_blind)
    return pots[:count]


def _can_be_chosen(hand: PlayedHand) -> bool:
    course = postflop_choices(hand) if hand.game in GAMES and hand.board else []
    return any(step.move.seat == hand.hero_seat for step in course) and len(course[0].live) == 2


class Reviewing:
    """Looks in the cache first, so that the time left can be told."""

    def __init__(self, hands: Sequence[PlayedHand], book: RangeBook) -> None:
        self._lines: list[tuple[PlayedSpot, LineProblem]] = []
        self._refused: list[Review] = []
        for hand in hands:
            try:
                played = played_spot(hand, book)
                self._lines.append((played, line_problem(played)))
            except OddsError as error:
                self._refused.append(Review(hand, reason=str(error).rstrip(".")))
        self.unsolved = {
            problem: problem.estimate()
            for _, problem in self._lines
            if not job_for(problem).is_solved
        }
        room = psutil.virtual_memory().available // BYTES_FOR_A_HAND
        self._at_once = max(min(thread_count(None), room, len(self.unsolved)), 1)

    @property
    def seconds_needed(self) -> float:
        return sum(self.unsolved.values()) / self._at_once

    def run(self) -> list[Review]:
        """In the order of the hands, and last those that the solver cannot take."""
        threads = thread_count(None) // self._at_once
        reviews, done, total = [], 0.0, sum(self.unsolved.values())
        solving = in_order(lambda line: _review(*line, threads), self._lines, self._at_once)
        for (_, problem), review in zip(self._lines, solving, strict=True):
            reviews.append(review)
            done += self.unsolved.get(problem, 0)
            progress.report(round(done), round(total))
        return reviews + self._refused


def line_problem(played: PlayedSpot) -> LineProblem:
    if not played.hand.hero:
        raise HandError("Say which player you are with --hero NAME")
    if not played.heros_turns:
        raise HandError("You made no decision once it was heads-up")
    if not played.cards:
        raise HandError("Your cards are not known")
    last = played.heros_turns[-1].point
    return LineProblem(
        played.spot, last.path, last.node.player, combo_index(*read_cards(played.cards))
    )


def _review(played: PlayedSpot, problem: LineProblem, threads: int) -> Review:
    try:
        with progress.watched_by(None):
            return review_of(played, job_for(problem).result(threads))
    except OddsError as error:
        return Review(played.hand, reason=str(error).rstrip("."))
