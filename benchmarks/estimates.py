"""The planner's estimates beside the time that they take: `python -m benchmarks.estimates`."""

from functools import partial

from benchmarks.rows import CALL, FLOP, OPEN, TIGHT
from benchmarks.timing import best_time, duration
from xlodds.display import text_table
from xlodds.engine.exact import enumeration, omaha, sweep
from xlodds.engine.table import Table

TURN, RIVER, RAINBOW, MONOTONE = FLOP + "2c", FLOP + "2c7d", "Ks9h4d", "Kh9h4h"
FOUR = ["AQ+", "JJ-88", "76s,65s,A5s", "KQ,QJs"]
TABLES = [
    (sweep, [OPEN, CALL], FLOP, ""),
    (sweep, ["random", "random"], RAINBOW, ""),
    (sweep, ["random", "random"], MONOTONE, ""),
    (sweep, ["random", "random"], TURN, ""),
    (sweep, [TIGHT, "JTs"], "Ks", ""),
    (sweep, [OPEN, CALL, TIGHT], FLOP, ""),
    (sweep, [OPEN, OPEN, "random"], RAINBOW, ""),
    (sweep, ["random"] * 3, TURN, ""),
    (enumeration, ["AhKh", TIGHT, CALL], "", ""),
    (enumeration, ["AKs", "QQ", "JTs", "76s"], "", ""),
    (enumeration, ["AKo", "QQ", "77"], "Ks", ""),
    (enumeration, ["AK", "QQ", "77", "JTs"], "Ks9h", ""),
    (enumeration, FOUR, RAINBOW, ""),
    (enumeration, FOUR, FLOP, ""),
    (enumeration, FOUR, MONOTONE, ""),
    (enumeration, FOUR, TURN, ""),
    (enumeration, [*FOUR, "33"], RIVER, ""),
    (enumeration, ["AsKs", "JJ+,AQ+,KQs"], "", "6+"),
    (omaha, ["AsAhKsKh", "JT98"], "", "plo"),
    (omaha, ["AsAh2s3h", "JT98"], "", "o8"),
    (omaha, ["AsAhQsQh", "JT"], RAINBOW, "plo"),
    (omaha, ["AsAh2s3h", "JT"], FLOP, "o8"),
    (omaha, ["AsAhQsQh", "random"], MONOTONE, "plo"),
    (omaha, ["AAKK", "JT98"], FLOP, "plo"),
    (omaha, ["AsAhQsQh", "random"], TURN, "plo"),
    (omaha, ["AsAhQsQh", "random"], RIVER, "plo"),
]


def main() -> None:
    rows = []
    for method, players, board, game in TABLES:
        table = Table.read(players, board, game=game)
        seconds = best_time(partial(method.count, table, 1), patience=0.2)
        name = f"{method.__name__.rpartition('.')[2]}, {len(players)} seats {board} {game}"
        rows.append([name, duration(seconds), f"{1e9 * seconds / method.steps(table):.2f}"])
    print(text_table(["Table", "Time", "Nanoseconds a step"], rows))


if __name__ == "__main__":
    main()
