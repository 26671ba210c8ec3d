"""The engine beside OMPEval: `python -m benchmarks.engine [--avx2] [ROW ...]`."""

import random
import subprocess
import sys
from functools import partial
from statistics import fmean
from typing import Annotated

import typer
from llvmlite.binding import get_host_cpu_name
from pokerfast.equity import equity as ompeval

import xlodds
from benchmarks.processor import Avx2, compile_for_avx2, has_avx512
from benchmarks.rows import CROWDED, ROWS, STDERR, Row
from benchmarks.timing import best_time, duration, in_units, timed_in_turns, times
from xlodds.display import text_table

PILOT_TRIALS, PILOTS = 2**24, 16  # one pilot alone would miss the trials needed by about 6%
MATCHUP_SAMPLE = 200


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Only these rows.")] = None,
    avx2: Avx2 = False,
) -> None:
    if avx2:
        compile_for_avx2()
    from xlodds.hosts.warm_up import load_kernels

    load_kernels()
    avx512 = has_avx512() and not avx2
    print(f"Processor: {get_host_cpu_name()}, {'with' if avx512 else 'without'} AVX-512\n")
    rows = [_compare(row) for row in ROWS if not names or row.name in names]
    print(text_table(["Row", "xlodds", "OMPEval", "Ratio", "eval7"], rows), end="\n\n")
    if not names:
        _preflop_table()
        _crowded_tables()
        _two_threads()
        _growth()
        _start_up()


def _compare(row: Row) -> list[str]:
    from benchmarks import eval7_peer

    ours = partial(xlodds.equity, row.players, row.board, row.dead, threads=1)
    theirs = partial(ompeval, row.players, row.board, row.dead, exact=not row.simulated)
    trials = 0
    if row.simulated:
        errors = (ours(trials=PILOT_TRIALS, seed=seed).stderr[0] for seed in range(PILOTS))
        trials = int(PILOT_TRIALS * fmean((error / STDERR) ** 2 for error in errors))
    answers: list[float] = []
    our_time, their_time = timed_in_turns(
        partial(ours, trials=trials), lambda: answers.append(theirs(stdev=STDERR)[0])
    )

    odds = ours(trials=trials)
    if abs(odds.equity[0] - answers[0]) > (8 * STDERR if row.simulated else 1e-9):
        sys.exit(f"{row.name}: xlodds gives {odds.equity[0]} and OMPEval {answers[0]}")
    ratio, third = their_time / our_time, eval7_peer.seconds(row, trials)
    cells = [duration(our_time), duration(their_time), times(ratio)]
    return [row.name, *cells, duration(third) if third else ""]


def _preflop_table() -> None:
    from xlodds.engine.rebuild import Matchups, matchup_wins
    from xlodds.poker.cards import cards_text

    hands = Matchups().hands
    sample = [
        list(map(cards_text, pair))
        for pair in random.Random(0).sample(hands.tolist(), MATCHUP_SAMPLE)
    ]
    ours = best_time(lambda: matchup_wins(Matchups().hands, threads=1))
    theirs = best_time(lambda: [ompeval(pair) for pair in sample]) * len(hands) / len(sample)
    print(f"Preflop table: {duration(ours)}; OMPEval {duration(theirs)}; {times(theirs / ours)}")


def _crowded_tables() -> None:
    def million(players: list[str]) -> float:
        return best_time(partial(xlodds.equity, players, trials=10**6, threads=1))

    usual = million(ROWS[0].players)
    for name, players in CROWDED.items():
        taken = million(players)
        print(f"A million trials of {name}: {duration(taken)}, {times(taken / usual)} those of S1")
    taken = best_time(partial(xlodds.equity, CROWDED["9 CALL"], threads=1))
    print(f"9 CALL to the default error: {duration(taken)}, {in_units(taken)}")


def _two_threads() -> None:
    jobs = {
        "a simulation": partial(xlodds.equity, ROWS[0].players, trials=2 * 10**8),
        "an exact count": partial(xlodds.equity, ROWS[0].players, dead="2c", method="exact"),
    }
    for name, job in jobs.items():
        one, two = (best_time(partial(job, threads=threads)) for threads in (1, 2))
        print(f"Two threads on {name}: {one / two:.2f}× as fast as one")


def _growth() -> None:
    """Each size runs in a process of its own. Linux's `getrusage` would count this one's peak."""
    for trials in 10**7, 10**8, 10**9:
        script = (
            "import timeit, xlodds\n"
            f"run = lambda trials: xlodds.equity({ROWS[0].players}, trials=trials, threads=1)\n"
            f"run(1); print(timeit.timeit(lambda: run({trials}), number=1))\n"
            "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) / 1024)"
        )
        taken, peak = map(float, _python("-c", script).split())
        print(f"{trials:,} trials of S1: {duration(taken)}, {peak:.0f} MB")


def _start_up() -> None:
    ours = best_time(
        partial(_python, "-m", "xlodds", "equity", "AhKh", "QQ+,AKs", "--board=Ks9h4h")
    )
    numba = best_time(partial(_python, "-c", "import numba"))
    print(f"A second `xlodds equity`: {duration(ours)}, {times(ours / numba)} `import numba`")


def _python(*arguments: str) -> bytes:
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True).stdout


if __name__ == "__main__":
    typer.run(main)
