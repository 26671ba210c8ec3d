"""The errors of the flop subsets, in points: `python -m benchmarks.flop_subsets`."""

import numpy as np

from xlodds.arrays import Floats
from xlodds.display import text_table
from xlodds.poker.flops import flop_shapes
from xlodds.study.flop_subset_errors import (
    HELD_OUT_HANDS,
    HELD_OUT_RANGES,
    equity_errors,
    showdowns,
    texture_errors,
    texture_members,
    true_weights,
    weights_by_shape,
)
from xlodds.study.flop_subsets import SIZES, flop_subset

PLAYED_RANGES = (  # a 3-bet, the button's call of an open, and the big blind's call of the button
    "TT+, AJs+, A5s-A4s, KQs, AQo+",
    "TT-44, AQs-ATs, KQs, KJs, QJs, JTs, T9s, 98s, AQo",
    "99-22, ATs-A2s, KTs-K2s, QTs-Q2s, J4s+, T6s+, 96s+, 85s+, 74s+, 64s+, 53s+, AJo-A2o, K8o+, "
    "Q9o+, J9o+, T8o+, 98o",
)
RANDOM_LISTS = 200
FEWEST_FLOPS = 3  # in a texture that is scored


def main() -> None:
    flops = flop_shapes().cards
    held_out = showdowns(flops, HELD_OUT_HANDS, HELD_OUT_RANGES)
    by_position = showdowns(flops, HELD_OUT_HANDS, PLAYED_RANGES)
    random = np.random.default_rng(0)
    rows = []
    for size in SIZES:
        weights = weights_by_shape(flop_subset(size))
        drawn = random.multinomial(size, true_weights(), RANDOM_LISTS) / size
        groups = [each for each in texture_members().T if each[weights > 0].sum() >= FEWEST_FLOPS]
        errors = (
            _root_mean_square([equity_errors(weights, held_out)]),
            _root_mean_square([equity_errors(weights, by_position)]),
            _root_mean_square([equity_errors(each, held_out) for each in drawn]),
            _root_mean_square([equity_errors(weights, held_out, group) for group in groups]),
            np.abs(texture_errors(weights)).max(),
        )
        rows.append([str(size), *(f"{100 * error:.2f}" for error in errors)])
    titles = ["Against 15%, 45%", "Against played ranges", "Random flops", "Within a texture"]
    print(text_table(["Flops", *titles, "Worst texture's share"], rows))


def _root_mean_square(errors: list[Floats]) -> float:
    return float(np.sqrt(np.square(errors).mean()))


if __name__ == "__main__":
    main()
