"""What `xlodds import --review` prints, and adds to a hand's JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from xlodds.display import text_table
from xlodds.errors import quoted
from xlodds.histories.report.sheet import counted
from xlodds.histories.review.decisions import Decision, Review, costliest_first
from xlodds.histories.review.totals import NO_POTS, SUPPOSED, losses_of
from xlodds.histories.review.words import evs_of


def review_lines(reviews: Sequence[Review] | None) -> Iterator[str]:
    if reviews == []:
        yield NO_POTS
    if decisions := costliest_first(reviews or ()):
        hands = sum(bool(review.decisions) for review in reviews or ())
        firm, mistakes, lost = losses_of(decisions)
        yield (
            f"Reviewed {counted(hands, 'hand')}: {counted(mistakes, 'mistake')} in "
            f"{counted(firm, 'decision')} lost {lost:,.1f} big blinds. {SUPPOSED}"
        )
        if thin := len(decisions) - firm:
            yield f"That leaves out {counted(thin, 'decision')} on thin ground."
    for reason, count in Counter(each.reason for each in reviews or () if each.reason).items():
        yield f"Could not review {counted(count, 'hand')}: {reason}."


def grades_of_hand(review: Review) -> str:
    """To follow its replay."""
    lines = [*_grade_lines(review.decisions)] if review.decisions else []
    return "\n".join(lines + [f"Not reviewed: {review.reason}."] * bool(review.reason))


def _grade_lines(decisions: Sequence[Decision]) -> Iterator[str]:
    ranges = " and ".join(quoted(each.label) for each in decisions[0].played.ranges)
    yield f"Review, in big blinds, with the ranges {ranges}"
    rows = (
        [
            each.street.word.title(),
            each.action,
            each.best,
            f"{each.loss:.2f}",
            each.verdict,
            ", ".join(evs_of(each)),
        ]
        for each in decisions
    )
    yield text_table(["Street", "You", "Best", "Lost", "Verdict", "Each action's EV"], rows)
    yield from decisions[0].remarks
    for earlier, decision in pairwise(decisions):
        for remark in decision.remarks:
            if remark not in earlier.remarks:
                yield f"From your {decision.action} on the {decision.street.word}: {remark}"
    yield SUPPOSED


def review_fields(review: Review | None) -> list[dict[str, object]] | None:
    if not (review and review.decisions):
        return None
    return [
        {
            "street": decision.street.word,
            "action": decision.action,
            "best": decision.best,
            "loss": decision.loss,
            "evs": decision.evs,
            "close": decision.is_close,
            "thin_ground": decision.doubts,
        }
        for decision in review.decisions
    ]
