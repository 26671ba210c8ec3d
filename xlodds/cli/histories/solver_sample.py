"""A hand that was heads-up on the flop, written into the solver's sample workbook."""

import time
from pathlib import Path

from xlodds import patience
from xlodds.errors import blaming
from xlodds.histories.flop_spots import played_flop
from xlodds.histories.hands import PlayedHand
from xlodds.hosts.headless import open_workbook
from xlodds.poker.cards import card_text
from xlodds.poker.streets import POSTFLOP_STREETS
from xlodds.resources import WORKBOOKS

LINE_CELLS = 14
SOLVING_SECONDS = 20  # in all


class _InAHurry(patience.Caller):
    def __init__(self) -> None:
        self._deadline = time.monotonic() + SOLVING_SECONDS

    def wait_for(self, solve: patience.Solve) -> None:
        if solve.estimate(SOLVING_SECONDS) > SOLVING_SECONDS or time.monotonic() > self._deadline:
            raise patience.NotYetError("Solving starts when you open the workbook.")


def sample_inputs(hand: PlayedHand) -> dict[str, object]:
    """The values to set, by the sample's defined names."""
    with blaming("This hand cannot go into the solver"):
        spot, (oop, ip), end = played_flop(hand)
    inputs: dict[str, object] = {
        "OOP": f"[{oop}]",
        "IP": f"[{ip}]",
        "Board": " ".join(map(card_text, spot.board)),
        "Pot": spot.betting.pot,
        "Stack": spot.betting.stack,
    }
    for kind, sizes in ("Bets", spot.betting.bets), ("Raises", spot.betting.raises):
        for street, (of_both, _) in zip(POSTFLOP_STREETS, sizes, strict=True):
            inputs[street.title() + kind] = ", ".join(map(str, of_both))
    inputs["Line"] = [*end.steps[: LINE_CELLS - 1], ", ".join(end.steps[LINE_CELLS - 1 :])]
    return inputs | {"Locks": None, "OOPName": None, "IPName": None, "CompareWith": "nothing"}


def write_sample(inputs: dict[str, object], path: Path) -> list[str]:
    """A long solve is left for the spreadsheet program. Returns the causes of any errors."""
    book = open_workbook(WORKBOOKS / "solver.xlsx")
    with patience.called_by(_InAHurry()):
        for name, value in inputs.items():
            book[name] = value
        book.save(path)
        return list(dict.fromkeys(cause for causes in book.causes().values() for cause in causes))
