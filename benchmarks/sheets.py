"""Sheets of 1,000 and of 10,000 HANDEQUITY formulas on the flop, with no spreadsheet program.

Run it with `python -m benchmarks.sheets`. Every formula has cards of its own, so that no result is
remembered from another. The peer is the same calls made straight from Python, with no workbook.
`--beside FOLDER` compares both with release cf46fb3, which is in that folder.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

import psutil
import typer
import xlsxwriter

from xlodds.display import text_table
from xlodds.hosts.headless import open_workbook
from xlodds.poker.cards import DECK, card_text
from xlodds.sheet import FUNCTIONS

SMALL, LARGE = 1_000, 10_000
ROUNDS = 3
MAX_GROWTH = 15  # for ten times the formulas; growth with the square would be 100
TARGET, ROUNDS_BESIDE = 0.5, 9  # of the release's time

# The release has this module too, so each side measures itself in a process of its own.
MEASURE = f"""
import json, sys
from benchmarks.sheets import Path, Random, measure
measure(10, Path(sys.argv[1]), Random(0))
print(json.dumps(measure({LARGE}, Path(sys.argv[1]), Random(1))))
"""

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


def main(beside: Path | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "hands.xlsx"
        _growth(path)
        if beside:
            _beside_release(path, beside)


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
    verdict = "met" if large["All three"] <= MAX_GROWTH * small["All three"] else "missed"
    print(f"\nThe target, growth of at most {MAX_GROWTH}× for all three, is {verdict}.")
    print(
        f"Calculating takes {large['Calculate'] / large['The calls alone']:.1f}× the calls alone."
    )


def _beside_release(path: Path, release: Path) -> None:
    """The two take turns on one core, since the cores of a shared machine differ in speed."""
    process = psutil.Process()
    process.cpu_affinity(process.cpu_affinity()[:1])

    def measured(source: Path) -> dict[str, float]:
        command = [sys.executable, "-c", MEASURE, str(path)]
        return dict(json.loads(subprocess.check_output(command, cwd=source)))

    rounds = [(measured(Path.cwd()), measured(release)) for _ in range(ROUNDS_BESIDE)]
    for step in "Calculate", "The calls alone":
        share = median(ours[step] / theirs[step] for ours, theirs in rounds)
        print(
            f"{step}: {share:.2f} of the release (target {TARGET}{', missed' * (share > TARGET)})"
        )


if __name__ == "__main__":
    typer.run(main)
