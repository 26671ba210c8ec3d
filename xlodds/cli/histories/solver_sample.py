"""A pot that was heads-up after the flop, written into the solver's sample workbook."""

import time
from pathlib import Path

from xlodds import patience
from xlodds.histories.review.decisions import Decision
from xlodds.histories.review.spots import PlayedSpot, payoffs_of
from xlodds.hosts.headless import open_workbook
from xlodds.poker.cards import card_text
from xlodds.poker.hands import hand_class
from xlodds.poker.streets import POSTFLOP_STREETS
from xlodds.resources import WORKBOOKS
from xlodds.solvers.postflop.sizes import PLAYERS

LINE_CELLS = 14
SOLVING_SECONDS = 20  # in all


class _InAHurry(patience.Caller):
    def __init__(self) -> None:
        self._deadline = time.monotonic() + SOLVING_SECONDS

    def wait_for(self, solve: patience.Solve) -> None:
        if solve.estimate(SOLVING_SECONDS) > SOLVING_SECONDS or time.monotonic() > self._deadline:
            raise patience.NotYetError("Solving starts when you open the workbook.")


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
        name = hand.seat_positions[seat] + " (you)" * (seat == hand.hero_seat)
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
    where = f"Hand {hand.hand_id}, with a big blind of {hand.big_blind:,}"
    if not costliest:
        return " ".join([f"{where}, at its last decision.", *played.doubts])
    chosen = f"you chose {costliest.action} with {played.cards}"
    lost = f"which lost {costliest.loss:.2f} bb" if costliest.loss else "which was best"
    return " ".join([f"{where}: {chosen}, {lost}.", *costliest.remarks])


def write_sample(inputs: dict[str, object], path: Path) -> list[str]:
    """A long solve is left for the spreadsheet program. Returns the causes of any errors."""
    book = open_workbook(WORKBOOKS / "solver.xlsx")
    with patience.called_by(_InAHurry()):
        for name, value in inputs.items():
            book[name] = value
        book.save(path)
        return list(dict.fromkeys(cause for causes in book.causes().values() for cause in causes))
