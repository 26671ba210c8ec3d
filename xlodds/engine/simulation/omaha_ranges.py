"""Preparing Omaha ranges for rejection sampling, or importance sampling if they are crowded."""

import math

import numpy as np

from xlodds.arrays import Bits, Floats, Integers
from xlodds.engine.kernels.lanes import LANES
from xlodds.engine.kernels.omaha.sampling import (
    BLOCK,
    MAX_WINDOW,
    OmahaRanges,
    draw_weighted,
    fill_proposals,
    propose,
    scratch_for,
)
from xlodds.engine.table import OmahaTable
from xlodds.poker.hands import card_mask
from xlodds.poker.omaha import hand_sets
from xlodds.poker.omaha.ranges import OmahaRange

MAX_LISTED = 1 << 20  # hands in one list, which bounds the memory
CHEAP_ACCEPTANCE_RATE = 0.01  # down to this rate, finding collisions in lanes costs very little
PILOT_DEALS, MIN_PILOT_DEALS = 64, 16
PILOT_BLOCKS = 1 << 14
STEPS_PER_LISTED_HAND, STEPS_PER_RANDOM_HAND, STEPS_PER_ACCEPTED_CARD = 0.2, 30, 2

MAX_REJECTION_STEPS = 2000  # for one deal. Past this, importance sampling is tried too
PILOT_TRIES, MIN_EFFECTIVE_TRIES = 1 << 12, 32
MIN_WEIGHT_SHARE = 0.01
FITTING_HANDS = 16  # that a window should hold
MIN_TILT, FITTING_ROUNDS = 1 / 64, 30
STEPS_PER_WINDOW, STEPS_PER_LANES_READ = 80, 16

Prepared = tuple[OmahaRanges, float]
"""The ranges, and the steps that one deal takes."""


def prepare(table: OmahaTable, ranged: list[int]) -> Prepared | None:
    """None if hardly any deal can be made."""
    ranges = [table.ranges[seat] for seat in ranged]
    listed, reaching_random = _how_many_to_list(ranges, len(table.deck), table.game.hole_cards)
    lists = [_shuffled_list(held, seed) for seed, held in enumerate(ranges[:listed])]
    ways = [_by_rejection(table, ranges, lists, reaching_random)]
    is_slow = not ways[0] or ways[0][1] > MAX_REJECTION_STEPS
    if is_slow and all(map(_suits_importance, ranges)):
        lists += [_shuffled_list(ranges[seat], seat) for seat in range(listed, len(ranges))]
        ways.append(_by_importance(table, ranges, lists))
    return min(filter(None, ways), key=lambda way: way[1], default=None)


def _suits_importance(held: OmahaRange) -> bool:
    """A run could miss a few hands that far outweigh the rest, and its error would not show it."""
    is_even = min(held.weights_in_use) >= MIN_WEIGHT_SHARE * held.max_weight
    return is_even and held.count <= MAX_LISTED


def _packed(table: OmahaTable, ranges: list[OmahaRange], lists: list[Bits]) -> OmahaRanges:
    planes = [
        held.planes if seat >= len(lists) or held.is_weighted else held.planes[:0]
        for seat, held in enumerate(ranges)
    ]
    chances = np.zeros((len(ranges), max((len(held.weights) for held in ranges), default=1)))
    for seat, held in enumerate(ranges):
        chances[seat, : len(held.weights)] = np.divide(held.weights, held.max_weight)
    return OmahaRanges(
        int(card_mask(table.deck)),
        np.concatenate([np.empty(0, np.uint64), *lists]),
        np.cumsum([0, *map(len, lists)], dtype=np.int64),
        np.concatenate(planes) if planes else np.empty((0, 0), np.uint8),
        np.cumsum([0, *map(len, planes)], dtype=np.int64),
        chances,
        windows=np.empty(0, np.int64),
        proposals=np.empty(0),
        full_weight=0.0,
    )


def _by_rejection(
    table: OmahaTable, ranges: list[OmahaRange], lists: list[Bits], reaching_random: float
) -> Prepared | None:
    size, packed = table.game.hole_cards, _packed(table, ranges, lists)
    hands = np.zeros((len(ranges) * size, PILOT_DEALS + BLOCK), np.uint16)
    stream, limits = np.zeros(1, np.uint64), (PILOT_DEALS, PILOT_BLOCKS)
    deals, blocks = propose(packed, scratch_for(packed), size, stream, hands, limits)
    if deals < MIN_PILOT_DEALS:
        return None
    steps = STEPS_PER_LISTED_HAND * len(lists)
    steps += STEPS_PER_RANDOM_HAND * reaching_random * (len(lists) < len(ranges))
    return packed, steps * blocks * BLOCK / deals + STEPS_PER_ACCEPTED_CARD * size * len(ranges)


def _by_importance(
    table: OmahaTable, ranges: list[OmahaRange], lists: list[Bits]
) -> Prepared | None:
    size, packed = table.game.hole_cards, _packed(table, ranges, lists)
    windows, tilts = _windows_and_tilts(lists, size)
    packed = packed._replace(windows=windows, proposals=np.empty(len(packed.lists)))
    fill_proposals(packed, size, tilts)
    hands, weights = np.zeros((len(ranges) * size, PILOT_TRIES), np.uint16), np.zeros(PILOT_TRIES)
    stream, limits = np.zeros(1, np.uint64), (PILOT_TRIES, PILOT_TRIES)
    draw_weighted(packed, scratch_for(packed), size, stream, hands, weights, limits)
    whole, squares = math.fsum(weights), math.fsum(np.square(weights))
    if not squares or whole * whole / squares < MIN_EFFECTIVE_TRIES:
        return None
    full_weight = squares / whole  # the weighted mean, which few deals exceed by much
    kept = math.fsum(np.minimum(weights / full_weight, 1)) / PILOT_TRIES
    steps = STEPS_PER_WINDOW * len(ranges) + STEPS_PER_LANES_READ * float(windows.sum())
    return packed._replace(full_weight=full_weight), steps / kept


def _windows_and_tilts(lists: list[Bits], size: int) -> tuple[Integers, Floats]:
    """Guesses that affect the speed and never the answer. A seat shuns cards that later seats need.

    As if cards were dealt independently, each goes to a seat in proportion to that seat's demand
    for it, or stays in the deck with a demand of 1. Iterative proportional fitting scales the
    demands until every seat expects a full hand.
    """
    shares = demands = np.array([_card_shares(hands[:MAX_WINDOW], size) for hands in lists])
    for _ in range(FITTING_ROUNDS):
        dealt = demands / (1 + demands.sum(axis=0))
        demands = demands * size / dealt.sum(axis=1, keepdims=True)
    unwanted = 1 / np.array([1 + demands[seat + 1 :].sum(axis=0) for seat in range(len(lists))])
    tilts = unwanted * np.sqrt(unwanted)  # by trial, a stronger tilt gives more even weights
    free = (shares * (1 - np.cumsum(dealt, axis=0) + dealt)).sum(axis=1) / size
    fits = np.maximum(np.prod([free] * size, axis=0), FITTING_HANDS / MAX_WINDOW)
    windows = np.minimum(np.ceil(FITTING_HANDS / fits), MAX_WINDOW) / LANES
    least = MIN_TILT * tilts.max(axis=1, keepdims=True)
    return np.ceil(windows).astype(np.int64), np.maximum(tilts, least)


def _card_shares(hands: Bits, size: int) -> Floats:
    """For each card, the share of the hands that hold it."""
    return np.bincount(hand_sets.cards_of(hands, size).ravel(), minlength=52) / len(hands)


def _how_many_to_list(ranges: list[OmahaRange], cards: int, size: int) -> tuple[int, float]:
    """A listed hand may collide, and a random one may miss its range: take the smaller loss.

    Also gives roughly the share of proposals in which the listed hands do not collide.
    """
    accepted = 1.0
    for seat, held in enumerate(ranges):
        fits = math.comb(cards - seat * size, size) / math.comb(cards, size)
        is_better = accepted * fits > CHEAP_ACCEPTANCE_RATE or fits > held.count / math.comb(
            cards, size
        )
        if held.count > MAX_LISTED or not is_better:
            return seat, accepted
        accepted *= fits
    return len(ranges), accepted


def _shuffled_list(held: OmahaRange, seed: int) -> Bits:
    """A short list is repeated first, so that neighbouring hands are nearly independent."""
    hands = hand_sets.card_masks(held.members, held.size)
    hands = np.tile(hands, -(-MAX_WINDOW // len(hands)))
    # RandomState is the one generator that numpy promises not to change.
    np.random.RandomState(seed).shuffle(hands)
    return np.concatenate([hands, hands[:MAX_WINDOW]])
