"""The Shoves sheet: each push-or-fold decision beside the solver's, the costliest first."""

from collections.abc import Sequence

from xlodds.histories.grading import Graded, grades_by_unit, loss_per_100
from xlodds.histories.report import sheet as style
from xlodds.histories.report.sheet import Column, Sheet, Value
from xlodds.histories.shoves import MAX_BIG_BLINDS
from xlodds.histories.sites import SITES

_DECISIONS = [
    Column("Time", 18, style.TIME),
    Column("Hand", 18, style.TEXT),
    Column("Lost, bb", 10, style.AMOUNT),
    Column("Cards", 9, style.TEXT),
    Column("Position", 10, style.TEXT),
    Column("Players", 8, style.COUNT),
    Column("Stack in bb", 8, style.ROUGH_AMOUNT),
    Column("Facing", 15, style.LONG_TEXT),
    Column("You", 9, style.TEXT),
    Column("Gain of all-in, bb", 10, style.GAIN),
    Column("Counted in", 11, style.TEXT),
    Column("Why not graded", 22, style.LONG_TEXT),
    Column("Site", 12, style.TEXT),
]
_TOTALS = [
    Column("Counted in", 0, style.TEXT),
    Column("Decisions", 0, style.COUNT),
    Column("Mistakes", 0, style.COUNT),
    Column("Lost, bb", 0, style.AMOUNT),
    Column("Lost per 100", 0, style.AMOUNT),
]


def write_shoves(sheet: Sheet, graded: Sequence[Graded], prizes: Sequence[float] | None) -> None:
    counting = (
        "Chips count. For single-table tournaments, add their prizes, as in --prizes 50,30,20."
    )
    if prizes:
        counting = (
            f"The prizes are {', '.join(f'{prize:g}' for prize in prizes)}, by ICM. A big blind is "
            "worth its share of the money still at stake. "
            "A tournament stays in chips unless the files show that it had one table."
        )
    sheet.start_page(
        _DECISIONS,
        "Shoves",
        f"No-limit hold'em tournament hands in which you had at most {MAX_BIG_BLINDS} big blinds, "
        "faced only folds and all-ins, and went all in or folded.",
        "The gain is over folding, if the others play the equilibrium of the real stacks and "
        "antes, going all in or folding too. Knockouts are not graded.",
        counting,
    )
    if not graded:
        sheet.add_heading("No hand was such a decision.")
        return
    totals = []
    for in_prizes, grades in grades_by_unit(graded):
        losses = [grade.loss for grade in grades if grade.loss]
        figures = len(grades), len(losses), sum(losses), loss_per_100(grades)
        totals.append((_unit(in_prizes), *figures))
    sheet.row += 1
    sheet.add_table(_TOTALS, totals)
    sheet.row += 1
    sheet.add_table(_DECISIONS, map(_row, graded), filters=True)


def _row(graded: Graded) -> list[Value]:
    result, stack, against, all_in = graded.decision
    hand = result.hand
    shovers = ", ".join(hand.seat_positions[seat] for seat in against)
    gain, loss = graded.grade or (None, None)
    return [
        *(hand.time, hand.hand_id, loss, result.cards, result.position, len(hand.positions), stack),
        f"{shovers} all in" if against else "No bet",
        ("Called" if against else "Shoved") if all_in else "Folded",
        gain,
        _unit(graded.in_prizes) if graded.grade else "",
        *(graded.reason, SITES[hand.site].title),
    ]


def _unit(in_prizes: bool) -> str:
    return "Prizes" if in_prizes else "Chips"
