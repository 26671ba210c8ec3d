"""A pot that was heads-up after the flop, written into the solver's sample workbook."""

from pathlib import Path

from xlodds.cli.histories.samples import write_sample
from xlodds.histories.review.decisions import Decision
from xlodds.histories.review.spots import PlayedSpot, payoffs_of
from xlodds.poker.cards import card_text
from xlodds.poker.hands import hand_class
from xlodds.poker.streets import POSTFLOP_STREETS
from xlodds.solvers.postflop.sizes import PLAYERS

LINE_CELLS = 14
NOTE_LETTERS = 260  # that the sheet has room for


def write_spot(played: PlayedSpot, costliest: Decision | None, path: Path) -> list[str]:
    """Returns what to tell the user, with the remarks for which the note has no room."""
    note, *causes = write_sample("solver.xlsx", sample_inputs(played, costliest), path)
    return [note, *(each for each in _remarks(played, costliest) if each not in note), *causes]


def sample_inputs(played: PlayedSpot, costliest: Decision | None) -> dict[str, object]:
    """The values to set, by the sample's defined names. With no grade, the last turn shows."""
    hand, spot, betting = played.hand, played.spot, played.spot.betting
    payoffs = payoffs_of(hand)
    steps = (costliest.turn if costliest else played.turns[-1]).point.steps
    inputs: dict[str, object] = {
        "Board": " ".join(map(card_text, spot.board)),
        "Pot": betting.pot,
        "Stack": betting.stack,
        "Method": spot.method,
        "Accuracy": f"{100 * spot.accuracy:g}%",
        "RaiseCap": betting.raise_cap,
        "AllInThreshold": f"{betting.all_in_threshold:.0%}",
        "Rake": f"{100 * payoffs.rake:g}%",
        "RakeCap": payoffs.rake_cap if payoffs.rake else None,
        "Line": [*steps[: LINE_CELLS - 1], ", ".join(steps[LINE_CELLS - 1 :])],
        "BookPot": None,
        "Locks": None,
        "CompareWith": "nothing",
        "Note": _note(played, costliest),
    }
    for player, seat, hands in zip(PLAYERS, played.seats, played.ranges, strict=True):
        name = "Hero, " * (seat == hand.hero_seat) + hand.seat_positions[seat]
        inputs |= {player: f"[{hands.text}]", f"{player}Name": name}
    for kind, sizes in ("Bets", betting.bets), ("Raises", betting.raises):
        for street, by_player in zip(POSTFLOP_STREETS, sizes, strict=True):
            inputs[street.title() + kind] = None
            for player, own in zip(PLAYERS, by_player, strict=True):
                inputs[player + street.title() + kind] = f"({', '.join(map(str, own))})"
    if played.cards:
        inputs |= {"Hand": played.cards, "Watch": hand_class(played.cards)}
    return inputs


def _note(played: PlayedSpot, costliest: Decision | None) -> str:
    hand = played.hand
    note = f"Hand {hand.hand_id}, with a big blind of {hand.big_blind:,}"
    note += f": {_grade(costliest)}." if costliest else ", at its last decision."
    for remark in _remarks(played, costliest):
        if len(longer := f"{note} {remark}") <= NOTE_LETTERS:
            note = longer
    return note


def _grade(decision: Decision) -> str:
    action = decision.turn.move.name if decision.turn.move else decision.action  # as it shows
    result = f"lost {decision.loss:.2f} bb" if decision.loss else "was best"
    close = ", within the solver's error" * decision.is_close
    caveat = ", on thin ground" if decision.doubts else close
    return f"you chose {action} with {decision.played.cards}, which {result}{caveat}"


def _remarks(played: PlayedSpot, costliest: Decision | None) -> tuple[str, ...]:
    return costliest.remarks if costliest else played.doubts
