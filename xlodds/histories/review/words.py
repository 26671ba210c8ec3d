"""A reviewed decision in words, for the sheet and the replay."""

from itertools import groupby

from xlodds.histories.review.decisions import Decision


def line_before(decision: Decision) -> str:
    """As in "BB bet 50%, you call / BB bet 75%", with a stroke between streets."""
    hand = decision.hand
    names = dict(enumerate(hand.seat_positions)) | {hand.hero_seat: "you"}
    by_street = {
        street: ", ".join(f"{names[turn.step.move.seat]} {turn.action}" for turn in turns)
        for street, turns in groupby(decision.earlier, lambda turn: turn.step.move.street)
    }
    by_street.setdefault(decision.street, "you are first")
    return " / ".join(by_street.values())


def evs_of(decision: Decision) -> list[str]:
    return [f"{action}: {round(ev, 2) + 0.0:.2f}" for action, ev in decision.evs.items()]
