"""Omaha and short deck beside poker-equity: `python -m benchmarks.games [--avx2]`."""

import sys
from functools import partial
from statistics import fmean
from typing import NamedTuple
from unittest import mock

import poker_equity
import typer

import xlodds
from benchmarks.processor import Avx2, compile_for_avx2
from benchmarks.timing import best_time, duration, in_units, timed_in_turns, times
from xlodds.display import text_table

OUR_TRIALS, THEIR_TRIALS = 10**7, 10**5
PILOTS = 8
RANDOM_SEATS = 3
HAND, ONE_SUIT_FLOP, OTHER_FLOPS = "AdKdJs9h", "Qd8d3d", ["Qd8d3c", "Qh8h3c", "Qh8s3c"]


class Row(NamedTuple):
    name: str
    game: str
    their_game: str
    hands: list[str]  # a single hand plays against random ones


ROWS = [
    Row("O1", "plo4", "omaha", ["AsAhKsKh"]),
    Row("O2", "plo6", "omaha_six", ["AsAhKsKhQdJd"]),
    Row("O3", "plo4-hilo", "omaha_hi_lo", ["AsAh2s3h"]),
    Row("O4", "plo4", "omaha", ["AsAhKsKh", "JdTd9c8c"]),
    Row("O5", "plo4-hilo", "omaha_hi_lo", ["AsAh2s3h", "KdKcQdJc"]),
    Row("D1", "short-deck", "short_deck", ["AsKs", "JdTd"]),
]


def main(avx2: Avx2 = False) -> None:
    if avx2:
        compile_for_avx2()
    print(text_table(["Row", "xlodds", "poker-equity", "Ratio"], map(_compare, ROWS)))
    print()
    _tight_tables()
    _final_hands()
    _one_suit_flop()


def _tight_tables() -> None:
    seven, eight = (
        best_time(partial(xlodds.equity, ["15%"] * seats, game="plo4", threads=1))
        for seats in (7, 8)
    )
    print(f"7 seats of 15% to the default error: {duration(seven)}, {in_units(seven)}")
    print(f"8 seats of 15% to the default error: {duration(eight)}")


def _final_hands() -> None:
    with mock.patch("os.cpu_count", return_value=1):  # it has no argument for threads
        taken = best_time(partial(xlodds.final_hands, "random", game="plo4"))
    print(f"FINALHANDS of random: {duration(taken)}, {in_units(taken)}")


def _one_suit_flop() -> None:
    taken, *others = (
        best_time(partial(xlodds.equity, [HAND, "random"], flop, threads=1))
        for flop in (ONE_SUIT_FLOP, *OTHER_FLOPS)
    )
    ratio = taken / min(others)
    print(
        f"{HAND} against random on {ONE_SUIT_FLOP}: {duration(taken)}, {times(ratio)} the quickest "
        f"of {', '.join(map(duration, others))} on other flops"
    )


def _compare(row: Row) -> list[str]:
    ours, theirs = (_simulations if len(row.hands) == 1 else _exact_counts)(row)
    return [row.name, duration(ours), duration(theirs), times(theirs / ours)]


def _exact_counts(row: Row) -> tuple[float, float]:
    ours = partial(xlodds.equity, row.hands, game=row.game, threads=1)
    theirs = partial(poker_equity.exact_from_text, row.their_game, row.hands)
    _check(row, ours().equity[0], theirs()["players"][0]["equity"], 1e-9)
    return timed_in_turns(ours, theirs)


def _simulations(row: Row) -> tuple[float, float]:
    """The peer is timed on fewer trials, and scaled up to our standard error."""
    players, unknown = row.hands + ["random"] * RANDOM_SEATS, "*" * (len(row.hands[0]) // 2)
    ours = partial(xlodds.equity, players, game=row.game, trials=OUR_TRIALS, threads=1)
    theirs = partial(
        poker_equity.chunk_from_text,
        row.their_game,
        row.hands + [unknown] * RANDOM_SEATS,
        samples=THEIR_TRIALS,
        threads=1,
    )
    variance = fmean(ours(seed=seed).stderr[0] ** 2 for seed in range(PILOTS))
    answer = theirs()["players"][0]
    _check(row, ours().equity[0], answer["equity"], 5 * answer["std_error"])
    our_time, their_time = timed_in_turns(ours, theirs)
    return our_time, their_time * answer["std_error"] ** 2 / variance


def _check(row: Row, ours: float, theirs: float, allowed: float) -> None:
    if abs(ours - theirs) > allowed:
        sys.exit(f"{row.name}: xlodds gives {ours} and poker-equity {theirs}")


if __name__ == "__main__":
    typer.run(main)
