"""A hand that was heads-up on the flop, written into the solver's sample workbook."""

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
    return inputs | {"Locks": None}


def write_sample(inputs: dict[str, object], path: Path) -> list[str]:
    """Solves only what a cell would. Returns the causes of any errors, such as a spot too long."""
    book = open_workbook(WORKBOOKS / "solver.xlsx")
    with patience.in_a_window():
        for name, value in inputs.items():
            book[name] = value
        book.save(path)
        return list(dict.fromkeys(cause for causes in book.causes().values() for cause in causes))
