"""A graded shove or fold, written into the tournament sample at the hero's chart."""

from pathlib import Path

from xlodds.cli.histories.samples import write_sample
from xlodds.errors import OddsError
from xlodds.histories.grading import Grade, Graded, Question
from xlodds.histories.report.shoves import VERBS
from xlodds.hosts.headless.xlsx.views import set_active_sheet
from xlodds.poker.positions import positions


def write_table(graded: Graded, path: Path) -> list[str]:
    question, grade = graded.question, graded.grade
    if not (question and grade):
        raise OddsError(f"This hand cannot go into the tournament sample: {graded.reason}")
    inputs = _inputs(question) | {"Note": _note(question, grade)}
    said = write_sample("tournament.xlsx", inputs, path)
    set_active_sheet(path, "Chart")
    return said


def _inputs(question: Question) -> dict[str, object]:
    """The values to set, by the sample's defined names."""
    stacks, blinds, seat, against, opening = question.spot
    names = dict(enumerate(positions(len(stacks)), 1))
    raises = [[names[opening.seat], None, opening.hands.text, opening.to]] if opening else None
    return {
        "Stacks": stacks,
        "Blinds": blinds,
        "Prizes": question.prizes,
        "FixedRanges": raises,
        "ChosenSeat": names[seat],
        "Against": ",".join(names[other] for other in against) or None,
    }


def _note(question: Question, grade: Grade) -> str:
    """The grade in big blinds, beside the chart's figure. The cell holds about 200 letters."""
    decision, result = question.decision, question.decision.result
    on_the_chart = grade.gain * question.problem.table.game.big_blind_worth
    note = (
        f"Hand {result.hand.hand_id}: you {VERBS[decision.action].lower()} with {result.cards}. "
        f"All in is worth {on_the_chart:+,.2f} beside folding, or {grade.gain:+.2f} bb."
    )
    if opening := question.spot.opening:
        note += f' A rough guide: the raiser has the book\'s "{opening.hands.label}".'
        note += " A flat call is not valued." * decision.could_flat
    return note
