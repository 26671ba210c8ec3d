"""The Shoves sheet: each push-or-fold decision beside the solver's, the costliest first."""

from collections.abc import Sequence

from xlodds.histories.grading import Graded, grades_by_unit, loss_per_100
from xlodds.histories.moves import CALL, FOLD, RAISE
from xlodds.histories.report import sheet as style
from xlodds.histories.report.sheet import Column, Sheet, Value, counted
from xlodds.histories.shoves import MAX_BIG_BLINDS, MAX_BIG_BLINDS_OVER_A_RAISE, Decision
from xlodds.histories.sites import SITES

VERBS = {FOLD: "Folded", CALL: "Called", RAISE: "Shoved"}

_DECISIONS = [
    Column("Time", 18, style.TIME),
    Column("Hand", 16, style.TEXT),
    Column("Lost, bb", 10, style.AMOUNT),
    Column("Cards", 9, style.TEXT),
    Column("Position", 10, style.TEXT),
    Column("Players", 8, style.COUNT),
    Column("Stack in bb", 8, style.ROUGH_AMOUNT),
    Column("Facing", 15, style.LONG_TEXT),
    Column("You", 8, style.TEXT),
    Column("Gain of all-in, bb", 10, style.GAIN),
    Column("Counted in", 13, style.TEXT),
    Column("Note", 24, style.LONG_TEXT),
    Column("Site", 11, style.TEXT),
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
        "faced only folds and all-ins, and went all in or folded. Or the same over one raise, "
        f"with at most {MAX_BIG_BLINDS_OVER_A_RAISE}.",
        "The gain is over folding, if the others play the equilibrium of the real stacks and "
        "antes, going all in or folding too. Knockouts are not graded.",
        counting,
    )
    if not graded:
        sheet.add_heading("No hand was such a decision.")
        return
    if rough := sum(bool(each.raiser) for each in graded):
        sheet.add_line(
            f"The totals leave out {counted(rough, 'decision')} over a raise, where the grade is a "
            "rough guide. The raiser is taken to open the book's range, which is for six players "
            "with 100 big blinds and no antes, and then to call as well as he can. A flat call is "
            "not valued, and may beat both a shove and a fold.",
            style.WARNING,
        )
    totals = []
    for in_prizes, grades in grades_by_unit(graded):
        losses = [grade.loss for grade in grades if grade.loss]
        figures = len(grades), len(losses), sum(losses), loss_per_100(grades)
        totals.append((_unit(in_prizes), *figures))
    if totals:
        sheet.row += 1
        sheet.add_table(_TOTALS, totals)
    sheet.row += 1
    sheet.add_table(_DECISIONS, map(_row, graded), filters=True)


def _row(graded: Graded) -> list[Value]:
    decision = graded.decision
    result, hand = decision.result, decision.result.hand
    gain, loss = graded.grade or (None, None)
    return [
        *(hand.time, hand.hand_id, loss, result.cards, result.position, len(hand.positions)),
        *(decision.stack, _facing(decision), VERBS[decision.action], gain),
        _unit(graded.in_prizes) + ", rough" * bool(graded.raiser) if graded.grade else "",
        *(_note(graded), SITES[hand.site].title),
    ]


def _facing(decision: Decision) -> str:
    hand, bets = decision.result.hand, []
    if raised := decision.raised:
        bets.append(f"{hand.seat_positions[raised.seat]} to {raised.to / hand.big_blind:.1f} bb")
    if decision.against:
        bets.append(", ".join(hand.seat_positions[seat] for seat in decision.against) + " all in")
    return ", ".join(bets) or "No bet"


def _note(graded: Graded) -> str:
    if raiser := graded.raiser:
        return f"If he opens {raiser.opens:.0%}, and calls with {raiser.calls:.0%} of those"
    return f"Not graded: {graded.reason}" if graded.reason else ""


def _unit(in_prizes: bool) -> str:
    return "Prizes" if in_prizes else "Chips"
