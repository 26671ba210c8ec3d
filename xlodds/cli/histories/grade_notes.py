"""What `xlodds import --grade` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence

from xlodds.histories.grading import Graded, Raiser, grades_by_unit, loss_per_100
from xlodds.histories.report.sheet import counted


def grading_lines(graded: Sequence[Graded] | None) -> Iterator[str]:
    if graded == []:
        yield "No hand was a short-stacked decision to shove or fold in a hold'em tournament."
    for in_prizes, grades in grades_by_unit(graded or ()):
        yield (
            f"Graded {counted(len(grades), 'decision')} in {_unit(in_prizes)}: "
            f"{loss_per_100(grades):,.1f} big blinds lost per 100."
        )
    if rough := sum(bool(each.raiser) for each in graded or ()):
        yield (
            f"The totals leave out {counted(rough, 'decision')} over a raise, where the grade is a "
            "rough guide: the raiser's range is the book's, and a flat call is not valued."
        )
    for reason, count in Counter(g.reason for g in graded or () if g.reason).most_common():
        yield f"Could not grade {counted(count, 'decision')}: {reason}"


def prizes_lines(graded: Sequence[Graded] | None, prizes: Sequence[float] | None) -> Iterator[str]:
    if prizes and any(each.grade and not each.in_prizes for each in graded or ()):
        yield "Chips count wherever the files do not show that a tournament had one table."


def grade_of_hand(graded: Graded) -> str:
    if not graded.grade:
        return f"Not graded: {graded.reason}"
    gain, loss = graded.grade
    worth = f"Going all in is worth {gain:+.2f} big blinds beside folding, in "
    worth += _unit(graded.in_prizes)
    if not graded.raiser:
        return f"{worth}, so you lost {loss:.2f}."
    verdict = f"so you lost about {loss:.2f}" if loss else "so you chose the better of the two"
    return "\n".join([f"{worth}, {verdict}.", *_doubts(graded, graded.raiser)])


def grade_fields(graded: Graded | None) -> dict[str, object]:
    """A rough grade has a field of its own, so that a sum over `grade` leaves it out."""
    fields: dict[str, object] = dict.fromkeys(["grade", "rough_grade"])
    if not (graded and graded.grade):
        return fields
    if not (raiser := graded.raiser):
        return fields | {"grade": graded.grade._asdict()}
    basis = {"range": raiser.hands.label, "doubts": list(_doubts(graded, raiser))}
    return fields | {"rough_grade": graded.grade._asdict() | basis}


def _doubts(graded: Graded, raiser: Raiser) -> Iterator[str]:
    calls = "all" if round(raiser.calls, 2) == 1 else f"{raiser.calls:.0%}"
    yield (
        f'This is a rough guide. It gives the raiser the book\'s "{raiser.hands.label}", which is '
        f"{raiser.opens:.0%} of hands, and has him call you with {calls} of those."
    )
    yield from raiser.hands.doubts
    if graded.decision.could_flat:
        yield "A flat call is not valued, and may beat both a shove and a fold."


def _unit(in_prizes: bool) -> str:
    return "prizes" if in_prizes else "chips"
