"""Reading hand histories, beside pokerkit and at scale: `python -m benchmarks.histories`.

The comparison counts processor time on one core. The long imports use every core, so they are timed
by the clock. `--quick` leaves them out.
"""

import gc
import io
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import psutil
from pokerkit import HandHistory

from benchmarks.dealt_hands import dealt_hands
from benchmarks.timing import duration, times
from xlodds.display import text_table
from xlodds.histories.importing import read_hands

COMPARED_HANDS = 500
RUNS = 5
BATCH, BATCHES = 20_000, 10

Hands = TypeVar("Hands")


def main() -> None:
    with TemporaryDirectory() as folder:
        _beside_pokerkit(Path(folder))
        if "--quick" not in sys.argv:
            _at_scale(Path(folder))


def _beside_pokerkit(folder: Path) -> None:
    """Each of our runs is on new hands, so that no amount is remembered from the last."""
    ours, theirs = [], []
    for seed in range(RUNS + 1):
        deals = list(dealt_hands(COMPARED_HANDS, seed))
        path = folder / f"compared {seed}.txt"
        path.write_text("".join(deal.text for deal in deals))
        our_time, hands = _timed(lambda path: read_hands(path).hands, path)
        for deal, hand in zip(deals, hands, strict=True):
            if any(100 * hand.net[p] != deal.won[p] - deal.paid[p] for p in deal.players):
                sys.exit(f"xlodds has the wrong nets for:\n{deal.text}")
        if seed:  # the first run warms the engine
            their_time, read = _timed(_pokerkit, path)
            ours.append(our_time)
            theirs.append(their_time)
    ratio = min(theirs) / min(ours)
    row = [f"{COMPARED_HANDS:,}", duration(min(ours)), duration(min(theirs)), times(ratio)]
    print(text_table(["Hands", "xlodds", "pokerkit", "Ratio"], [row]))
    print(f"pokerkit returned {len(read):,} of the last {COMPARED_HANDS:,}.\n")


def _pokerkit(path: Path) -> list[HandHistory]:
    with redirect_stderr(io.StringIO()):  # it prints a traceback for each hand that it gives up on
        return list(HandHistory.from_pokerstars(path.read_text()))


def _timed(read: Callable[[Path], Hands], path: Path) -> tuple[float, Hands]:
    gc.collect()  # or one side pays for the other's garbage
    started = time.process_time()
    hands = read(path)
    return time.process_time() - started, hands


def _at_scale(folder: Path) -> None:
    """The whole command, with its workbook, on one file. Each batch is the first with new ids."""
    batch = "".join(deal.text for deal in dealt_hands(BATCH))
    path, rows = folder / "long.txt", []
    for batches in 1, BATCHES:
        with path.open("w", encoding="utf-8-sig") as file:  # with a mark, as PokerStars writes
            file.writelines(batch.replace("Hand #", f"Hand #{n}") for n in range(batches))
        hands = batches * BATCH
        rows.append([f"{hands:,}", *_imported(path, hands)])
    print(text_table(["xlodds import", "Time", "Processor time", "Peak memory"], rows))


def _imported(path: Path, hands: int) -> tuple[str, str, str]:
    """The time by the clock, then the processor time and memory of all its processes."""
    command = [sys.executable, "-m", "xlodds", "import", str(path), "-o", f"{path}.xlsx"]
    before, started, memory = os.times(), time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(process.pid)
                memory = max(memory, sum(p.memory_info().rss for p in [parent, *parent.children()]))
            time.sleep(0.1)
        printed, _ = process.communicate()
    seconds, after = time.perf_counter() - started, os.times()
    if f"Read {hands:,} hands" not in printed:
        sys.exit(printed)
    used = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return duration(seconds), duration(used), f"{memory / 1e6:,.0f} MB"


if __name__ == "__main__":
    main()
