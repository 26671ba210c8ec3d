"""The Review sheet: each decision after the flop beside the solver's best, the costliest first."""

from collections.abc import Sequence

from xlodds.histories.course import kind_of_pot
from xlodds.histories.moves import CHOICES
from xlodds.histories.report import sheet as style
from xlodds.histories.report.sheet import Column, Sheet, Value
from xlodds.histories.review.decisions import Decision, Review, costliest_first
from xlodds.histories.review.totals import NO_POTS, SUPPOSED, losses_of
from xlodds.histories.review.words import evs_of, line_before
from xlodds.histories.totals import grouped
from xlodds.poker.cards import card_text, read_cards
from xlodds.poker.streets import POSTFLOP_STREETS

_DECISIONS = [
    Column("Hand", 16, style.LONG_TEXT),
    Column("Verdict", 11, style.TEXT),
    Column("Lost, bb", 9, style.AMOUNT),
    Column("Pot, bb", 8, style.ROUGH_AMOUNT),
    Column("Cards", 8, style.TEXT),
    Column("Board", 15, style.TEXT),
    Column("Kind of pot", 11, style.LONG_TEXT),
    Column("You", 11, style.TEXT),
    Column("Best", 11, style.TEXT),
    Column("Each action's EV, bb", 18, style.LONG_TEXT),
    Column("The line before", 21, style.LONG_TEXT),
    Column("Remarks", 22, style.LONG_TEXT),
]
_TOTALS = [
    Column("Kind of pot", 0, style.TEXT),
    Column("Decisions", 0, style.COUNT),
    Column("Mistakes", 0, style.COUNT),
    Column("Lost, bb", 0, style.ROUGH_AMOUNT | {"bold": True}),
    *(Column(f"On the {street}", 0, style.ROUGH_AMOUNT) for street in POSTFLOP_STREETS),
    *(Column(f"By {verb}s", 0, style.ROUGH_AMOUNT) for verb in CHOICES),
]


def write_review(sheet: Sheet, reviews: Sequence[Review]) -> None:
    sheet.start_page(
        _DECISIONS,
        "Review",
        f"{SUPPOSED} A loss is an action's EV below the best one's. The totals hold only mistakes: "
        "not a loss that is close, within the solver's error, nor one on thin ground.",
    )
    if not reviews:
        sheet.add_heading(NO_POTS)
    if decisions := costliest_first(reviews):
        kinds = grouped(
            (each for each in decisions if not each.doubts), lambda d: kind_of_pot(d.hand)
        )
        sheet.add_table(_TOTALS, [_totals(*each) for each in (*kinds.items(), ("All", decisions))])
        sheet.row += 1
        sheet.add_table(_DECISIONS, map(_row, decisions), filters=True)
    if refused := [review for review in reviews if review.reason]:
        sheet.add_heading("Not graded")
        for review in refused:
            sheet.add_line(f"Hand {review.hand.hand_id}: {review.reason}.", style.TEXT)


def _totals(title: str, decisions: Sequence[Decision]) -> list[Value]:
    parts = [[d for d in decisions if d.street == street] for street in POSTFLOP_STREETS.values()]
    parts += [[d for d in decisions if d.verb == verb] for verb in CHOICES]
    return [title, *losses_of(decisions), *(losses_of(part).lost for part in parts)]


def _row(decision: Decision) -> list[Value]:
    hand = decision.hand
    board = " ".join(map(card_text, read_cards(hand.board)[: decision.street]))
    seats = sorted(decision.played.seats, key=lambda seat: seat != hand.hero_seat)
    players = " v ".join(hand.seat_positions[seat] for seat in seats)
    return [
        *(hand.hand_id, decision.verdict, decision.loss, decision.pot, decision.played.cards),
        *(board, f"{kind_of_pot(hand)}, {players}", decision.action, decision.best),
        *("\n".join(evs_of(decision)), line_before(decision), " ".join(decision.remarks)),
    ]
