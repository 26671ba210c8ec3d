"""Sheets of 1,000 and of 10,000 HANDEQUITY formulas on the flop, with no spreadsheet program.

Run it with `python -m benchmarks.sheets`. Every formula has cards of its own, so that no result is
remembered from another. The peer is the same calls made straight from Python, with no workbook.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import xlsxwriter

from xlodds.display import text_table
from xlodds.hosts.headless import open_workbook
from xlodds.poker.cards import DECK, card_text
from xlodds.sheet import FUNCTIONS

SMALL, LARGE = 1_000, 10_000
ROUNDS = 3

Deal = tuple[str, str, str]


def deals(count: int, chance: Random) -> list[Deal]:
    """A flop and two hands in each."""
    draws = ("".join(map(card_text, chance.sample(DECK, 7))) for _ in range(count))
    return [(cards[:6], cards[6:10], cards[10:]) for cards in draws]


def write_sheet(path: Path, rows: list[Deal]) -> None:
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Hands")
        for row, deal in enumerate(rows, 1):
            sheet.write_row(f"A{row}", deal)
            sheet.write(f"D{row}", f"=INDEX(HANDEQUITY(A{row},B{row}:C{row}),1,1)")
        sheet.write("F1", "=AVERAGE(D:D)")


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def measure(count: int, path: Path, chance: Random) -> dict[str, float]:
    write_sheet(path, deals(count, chance))
    direct, [changed] = deals(count, chance), deals(1, chance)
    started = time.process_time()
    book = open_workbook(path)
    opening = time.process_time() - started

    def change_one_deal() -> None:
        book["A1:C1"] = changed
        book["F1"]

    times = {
        "Open": opening,
        "Calculate": seconds(lambda: book["F1"]),
        "Save": seconds(lambda: book.save(path)),
    }
    if book.causes() or book.uncomputed():
        raise RuntimeError("The sheet holds errors, so its time means nothing.")
    return times | {
        "All three": sum(times.values()),
        "The calls alone": seconds(
            lambda: [FUNCTIONS["HANDEQUITY"](flop, [hands]) for flop, *hands in direct]
        ),
        "Change one deal": seconds(change_one_deal),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        _growth(Path(folder) / "hands.xlsx")


def _growth(path: Path) -> None:
    chance = Random(0)
    measure(10, path, chance)  # loads the compiled code
    rounds = [[measure(n, path, chance) for n in (SMALL, LARGE)] for _ in range(ROUNDS)]
    small, large = (
        {step: min(run[step] for run in runs) for step in runs[0]}
        for runs in zip(*rounds, strict=True)
    )
    rows = [
        [step, f"{small[step] * 1000:,.1f}", f"{large[step] * 1000:,.1f}", f"{growth:.1f}×"]
        for step in small
        for growth in [large[step] / max(small[step], 1e-9)]
    ]
    print(
        text_table(["Milliseconds", f"{SMALL:,} formulas", f"{LARGE:,} formulas", "Growth"], rows)
    )
    print(
        f"Calculating takes {large['Calculate'] / large['The calls alone']:.1f}× the calls alone."
    )


if __name__ == "__main__":
    main()
