"""The work of `xlodds import`, once its arguments are read."""

import json
import logging
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from xlodds.cli.histories import DEFAULT_OUTPUT, check_output, grade_notes, notes, review_notes
from xlodds.cli.terminal import show
from xlodds.errors import OddsError, quoted
from xlodds.histories import report
from xlodds.histories.filters import Filters
from xlodds.histories.grading import Graded, Grading
from xlodds.histories.hands import PlayedHand
from xlodds.histories.importing import Reading, Skipped
from xlodds.histories.names import NO_HERO
from xlodds.histories.record import TOURNAMENT_CHIPS, HandError
from xlodds.histories.replay import replay
from xlodds.histories.report.sheet import counted
from xlodds.histories.review.decisions import Review, costliest_first
from xlodds.histories.review.reviewing import Reviewing, largest_pots
from xlodds.histories.review.spots import PlayedSpot, played_spot
from xlodds.histories.shoves import decision_of, decisions_in
from xlodds.histories.structures import structures_of
from xlodds.histories.totals import results_of
from xlodds.poker.range_book import RangeBook, example_book
from xlodds.saving import replacing

JSON_FIELDS = (
    *("site", "hand_id", "game", "hero", "big_blind", "board", "pot", "rake", "net", "adjusted"),
    *("stacks", "positions", "tournament_id", "stats"),
)


class Request(NamedTuple):
    paths: list[Path]
    output: Path | None
    hero: str | None
    as_json: bool
    filters: Filters
    grade: bool
    prizes: tuple[float, ...] | None
    pots: int  # the most to review
    ranges: Path | None
    hand_id: str | None


def run(request: Request) -> None:
    book = _book(request.ranges)
    wanted = None if request.hand_id is None else request.hand_id.strip().lstrip("#").casefold()

    def is_wanted(hand_id: str) -> bool:
        return wanted in (None, hand_id.casefold())

    # Only a tournament's other hands can show its structure.
    wants_hand = None if request.grade or wanted is None else is_wanted
    read = Reading(request.paths, request.hero, request.filters.player, wants_hand)
    hands, tournaments = read.hands(), read.tournaments()
    structures = structures_of(hands, tournaments) if request.grade else {}
    skipped = sorted([*read.skipped_files, *read.skipped_hands(), *read.skipped_tournaments()])
    if wanted is None:
        tournaments, of_others = read.own_tournaments()
        skipped += of_others
    else:
        hands, tournaments = [hand for hand in hands if is_wanted(hand.hand_id)], []
        if not hands:
            raise _no_such_hand(request, [entry for entry in skipped if is_wanted(entry.hand_id)])
    if not hands and not tournaments:
        raise OddsError("\n".join(["No hands were read.", *notes.skipped_lines(skipped)]))

    found = len(hands), len(tournaments)
    hands, tournaments = request.filters.apply(hands, tournaments)
    results = results_of(hands)
    unclaimed = [hand for hand in hands if not hand.hero]
    if unclaimed and not (results or tournaments or request.as_json or wanted):
        raise OddsError(f"The files have no hero. {notes.ask_for_hero(unclaimed)}")
    if wanted and request.output and not request.grade and any(decisions_in(results)):
        run(request._replace(grade=True))  # which reads the rest of its tournament
        return
    graded = _graded(Grading(results, structures, request.prizes, book)) if request.grade else None
    reviews = None
    if request.pots:
        reviews = _reviews(hands if wanted else largest_pots(hands, request.pots), book)
    lines = [
        *notes.reading_lines(found, (len(hands), len(tournaments))),
        *notes.totals_lines(results, tournaments),
        *grade_notes.grading_lines(graded),
        *grade_notes.prizes_lines(graded, request.prizes),
        *review_notes.review_lines(reviews),
        *notes.skipped_lines(skipped),
        *notes.unclaimed_lines(unclaimed),
    ]
    if request.as_json:
        sys.stdout.writelines(_json_lines(hands, graded, reviews))
        show(*lines, err=True)
    elif wanted is not None:
        show(_replays(hands, graded, reviews), *grade_notes.prizes_lines(graded, request.prizes))
        if request.output:
            _write_hand(request, request.output, hands, graded, reviews, book)
    else:
        skipped += _not_counted(hands)
        with replacing(request.output or DEFAULT_OUTPUT) as file:
            report.write_workbook(
                file, results, skipped, tournaments, graded, request.prizes, reviews
            )
            check_output(request.output)  # again, as a long import gives a file time to appear
        show(*lines, f"Wrote {request.output or DEFAULT_OUTPUT}")


def _no_such_hand(request: Request, skipped: Sequence[Skipped]) -> OddsError:
    if skipped and skipped[0].hand_id:
        return OddsError(f"Hand {skipped[0].hand_id} is skipped. {skipped[0].reason}.")
    return OddsError(
        f"The files have no hand {quoted(request.hand_id)}. The Hands sheet lists their ids."
    )


def _graded(grading: Grading) -> list[Graded]:
    if grading.unsolved:
        work, tables = f"Grading {counted(grading.decisions, 'decision')}", len(grading.unsolved)
        show(notes.estimate_line(work, tables, "table", grading.seconds_needed), err=True)
    return grading.run()


def _book(path: Path | None) -> RangeBook:
    if not path:
        return example_book()
    from xlodds.cli.histories.book_file import read_book  # slow to import

    return read_book(path)


def _reviews(hands: Sequence[PlayedHand], book: RangeBook) -> list[Review]:
    reviewing = Reviewing(hands, book)
    if reviewing.unsolved:
        work, pots = f"Reviewing {counted(len(hands), 'hand')}", len(reviewing.unsolved)
        show(notes.estimate_line(work, pots, "pot", reviewing.seconds_needed), err=True)
    logging.getLogger("xlodds").setLevel(logging.WARNING)  # or every solve would say how it goes
    return reviewing.run()


def _replays(
    hands: Sequence[PlayedHand], graded: Sequence[Graded] | None, reviews: Sequence[Review] | None
) -> str:
    """Ids repeat between sites, and between old PokerNow logs."""
    shoves = map(grade_notes.grade_of_hand, graded or ())
    pots = map(review_notes.grades_of_hand, reviews or ())
    return "\n\n".join([*map(replay, hands), *shoves, *pots])


def _write_hand(
    request: Request,
    output: Path,
    hands: Sequence[PlayedHand],
    graded: Sequence[Graded] | None,
    reviews: Sequence[Review] | None,
    book: RangeBook,
) -> None:
    """A shove or fold goes into the tournament sample, and any other hand into the solver's."""
    from xlodds.cli.histories import solver_sample, tournament_sample  # slow to import

    if len(hands) > 1:
        raise OddsError(f"{len(hands)} hands have that id: give only the file of the one to solve.")
    if not hands:
        raise OddsError("The filters leave that hand out.")
    if graded:
        said = tournament_sample.write_table(graded[0], output)
    else:
        played = _played_spot(hands[0], book)
        if request.prizes and not request.grade:
            raise OddsError("--prizes is for a shove or fold, and this hand is solved in chips.")
        costliest = next(iter(costliest_first(reviews or _reviews(hands, book))), None)
        said = solver_sample.write_spot(played, costliest, output)
    show(f"\nWrote {output}", *said)


def _played_spot(hand: PlayedHand, book: RangeBook) -> PlayedSpot:
    """A tournament hand that fits neither sample gets the reason for each."""
    try:
        return played_spot(hand, book)
    except OddsError as error:
        reasons = [f"This hand cannot go into the solver: {error}"]
    if hand.currency == TOURNAMENT_CHIPS:
        try:
            for result in results_of([hand]):
                decision_of(result)
        except HandError as error:
            reasons.append(f"Nor is it a shove or fold to grade: {error}.")
    raise OddsError("\n".join(reasons))


def _not_counted(hands: Sequence[PlayedHand]) -> Iterator[Skipped]:
    for hand in hands:
        if hand.hero_seat is None:
            yield Skipped(
                hand.file, hand.hand_id, "You were not dealt in" if hand.hero else NO_HERO
            )


def _json_lines(
    hands: Sequence[PlayedHand], graded: Sequence[Graded] | None, reviews: Sequence[Review] | None
) -> Iterator[str]:
    grades = {id(each.decision.result.hand): each for each in graded or ()}
    by_hand = {id(review.hand): review for review in reviews or ()}
    for hand in hands:
        fields = {name: getattr(hand, name) for name in JSON_FIELDS}
        fields["actions"] = [action._asdict() for action in hand.actions]
        if graded is not None:
            fields |= grade_notes.grade_fields(grades.get(id(hand)))
        if reviews is not None:
            fields["review"] = review_notes.review_fields(by_hand.get(id(hand)))
        yield json.dumps(fields, default=_json_number) + "\n"


def _json_number(amount: Decimal) -> float:
    return int(amount) if amount == int(amount) else float(amount)
