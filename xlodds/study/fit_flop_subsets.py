"""Choose and weight the flop subsets again: `python -m xlodds.study.fit_flop_subsets`.

A list's error in any average is, to first order, linear in its weights. So the sum of the squared
errors is a quadratic form, whose best weights have a closed form. The flops are chosen by
simulated annealing, with each list starting from the one before.
"""

import csv

import numpy as np

from xlodds.arrays import Booleans, Floats, Integers
from xlodds.poker.cards import RANKS, SUITS, cards_text
from xlodds.poker.flops import flop_shapes
from xlodds.poker.hands import CLASS_NAMES
from xlodds.study.flop_subset_errors import (
    HELD_OUT_HANDS,
    Showdowns,
    showdowns,
    texture_members,
    true_weights,
)
from xlodds.study.flop_subsets import SIZES, TABLE

HANDS = [hand for hand in CLASS_NAMES if hand not in HELD_OUT_HANDS]
RANGES = ("6%", "25%", "10%-35%", "70%")

# What else counts, beside the mean squared error in equity.
TEXTURE_SHARES = 0.01  # the squared error in each texture's share of the weight
RANK_SHARES = 0.02  # the same for the flops that have each rank
WITHIN_TEXTURES = 0.03  # the squared errors in equity on the flops of each texture
UNEVEN_WEIGHTS = 0.0002  # the squared weights: ridge regression, against overfitting

RARE = 0.01  # a texture with a smaller share of the flops has no equities of its own to fit
SWAPS = 6000  # for each list
HOT, COLD = 0.03, 0.002  # temperatures, as shares of the loss


def loss_matrix(every_flop: Showdowns) -> Floats:
    """The matrix L for which weights w that add up to 1 have the loss w'Lw."""
    truth, members = true_weights(), texture_members()

    def in_equity(weights: Floats) -> Floats:
        surplus = every_flop.pots - every_flop.equities(weights) * every_flop.pairs
        errors = surplus / (truth @ every_flop.pairs) * (weights > 0)[:, None]
        return np.asarray(errors @ errors.T / errors.shape[1])

    def in_shares(groups: Booleans) -> Floats:
        errors = groups - truth @ groups
        return np.asarray(errors @ errors.T)

    has_rank = (flop_shapes().cards[:, :, None] // len(SUITS) == np.arange(len(RANKS))).any(axis=1)
    within = sum(in_equity(truth * member) for member in members.T if truth @ member > RARE)
    return np.asarray(
        in_equity(truth)
        + TEXTURE_SHARES * in_shares(members)
        + RANK_SHARES * in_shares(has_rank)
        + WITHIN_TEXTURES * within
        + UNEVEN_WEIGHTS * np.eye(len(truth))
    )


def best_weights(loss: Floats, flops: Integers) -> Floats:
    weights = np.linalg.solve(loss[np.ix_(flops, flops)], np.ones(len(flops)))
    return np.asarray(weights / weights.sum())


def losses_with_each(loss: Floats, flops: Integers) -> Floats:
    """The loss at the best weights, once each flop in turn joins these, by the Schur complement.

    It is infinite for a flop that is there already, or whose weight would not be positive.
    """
    inverse, across = np.linalg.inv(loss[np.ix_(flops, flops)]), loss[flops]
    explained = inverse @ across
    complement = loss.diagonal() - (explained * across).sum(axis=0)
    complement[flops] = np.inf
    pull = 1 - explained.sum(axis=0)
    return np.where(pull / complement > 0, 1 / (inverse.sum() + pull**2 / complement), np.inf)


def annealed(loss: Floats, kept: Integers, size: int, swaps: int = SWAPS) -> Integers:
    """A list that starts with the flops `kept`. Each swap draws one of the others afresh."""
    random = np.random.default_rng(size)
    others = np.setdiff1d(np.arange(len(loss)), kept)
    flops = np.append(kept, random.choice(others, size - len(kept), replace=False))
    best, least = flops.copy(), np.inf
    for swap, temperature in enumerate(np.geomspace(HOT, COLD, swaps)):
        place = len(kept) + swap % (size - len(kept))
        losses = losses_with_each(loss, np.delete(flops, place))
        # The Gumbel-max trick, which draws from the Boltzmann distribution.
        flops[place] = np.argmax(random.gumbel(size=len(loss)) - np.log(losses) / temperature)
        if losses[flops[place]] < least and best_weights(loss, flops).min() > 0:
            best, least = flops.copy(), losses[flops[place]]
    return best


def fitted(loss: Floats) -> dict[int, dict[int, int]]:
    """For each size, the whole number of flops that each chosen shape stands for."""
    subsets, flops = {}, np.zeros(0, np.int64)
    for size in SIZES:
        flops = annealed(loss, flops, size)
        # Rounding the running total keeps the sum exact.
        totals = np.rint(best_weights(loss, flops).cumsum() * flop_shapes().sizes.sum())
        weights = np.diff(totals.astype(np.int64), prepend=0)
        subsets[size] = dict(zip(flops.tolist(), weights.tolist(), strict=True))
    return subsets


def main() -> None:
    cards = flop_shapes().cards
    subsets = fitted(loss_matrix(showdowns(cards, HANDS, RANGES)))
    with TABLE.open("w", encoding="ascii", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["Flop", *SIZES])
        for shape in sorted(subsets[SIZES[-1]]):
            weights = (subsets[size].get(shape) for size in SIZES)
            table.writerow([cards_text(cards[shape].tolist()), *weights])
    print(TABLE)


if __name__ == "__main__":
    main()
