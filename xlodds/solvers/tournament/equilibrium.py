"""An equilibrium of a push-or-fold table.

A strategy has a row for each spot number and a column for each starting hand, and holds how often
that hand goes all in there.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from xlodds import progress
from xlodds.arrays import Booleans, Floats, Integers
from xlodds.engine.settings import Settings
from xlodds.poker.ranges import read_range
from xlodds.solvers.tournament.ascent import Ascent
from xlodds.solvers.tournament.batch_means import ratio
from xlodds.solvers.tournament.gains import Gains
from xlodds.solvers.tournament.game import PushGame, Spot
from xlodds.solvers.tournament.kernels.deals import HANDS
from xlodds.solvers.tournament.kernels.play import Payoffs

ROUNDS = 18  # each starts by valuing the larger pots afresh
SAMPLING_ROUNDS = 12  # the first of them. The rest let the ranges settle
TIDYING_ROUNDS = 4  # the last of them
STEPS_PER_ROUND, LAST_STEPS = 11, 30
DEALS = 3_200  # times the square of the number of players
DAMPING = 0.6  # how far a pot's value moves in a round
FIRST_TOLERANCE, TIGHTENING = 2e-3, 0.8  # of the three-way pots, and its factor in each round

# For a spot with none, one and two players already all in. Bands are in big blinds.
FIRST_GUESSES = "25%", "10%", "3%"
BANDS = np.array([0.002, 0.01, 0.05])
RATES = np.array([30.0, 5.0, 2.0])
# With more all in it is so many standard errors, up to a share of the spread of the hands' gains.
SAMPLED_BAND, WIDEST_BAND = 2, 0.3

MOST_MIXED = 4  # hands in a chart with at most one player all in
MOST_LOST = 0.002  # big blinds, by a hand that is made pure to keep to that
TREMBLE = 1e-10  # how often a player strays, so that even an action never taken has a reply


class TableStrategy(NamedTuple):
    frequencies: Floats
    gains: Floats  # of going all in over folding, or NaN
    stderr: Floats
    ranges: Floats  # by action first: the hands that fold, and those that go all in


class _Play:
    """A strategy that is being improved, and the ranges that it gives."""

    def __init__(self, game: PushGame, fixed: Mapping[Spot, Floats]) -> None:
        self.strategy = np.ones((1 << game.players, HANDS))  # a player with no choice stays in
        self.is_fixed = np.zeros((len(self.strategy), 1), np.bool_)
        self._held = np.ones(self.strategy.shape)
        self._held[len(self.strategy) // 2 :] = game.held[-1]
        for spot in game.spots:
            if game.has_folded(spot.player):
                self.strategy[spot.number] = 0
        for spot in game.choices:
            self.strategy[spot.number] = fixed.get(spot, _first_guess(min(len(spot.against), 2)))
            self.is_fixed[spot.number] = spot in fixed
        self.ranges = np.stack([1 - self.strategy, self.strategy]) * self._held
        self._strays = TREMBLE / 2 * np.stack([self._held] * 2)

    def set(self, spots: Integers, frequencies: Floats) -> None:
        self.strategy[spots] = frequencies
        pushes = frequencies * (held := self._held[spots])
        self.ranges[0, spots] = held - pushes + self._strays[0, spots]
        self.ranges[1, spots] = pushes + self._strays[1, spots]

    def remember(self, share: float) -> None:
        """A player who strays is taken to hold the hands that lately took that action."""
        self._strays += (TREMBLE * self.ranges - self._strays) * share


def find_equilibrium(
    game: PushGame, payoffs: Payoffs, fixed: Mapping[Spot, Floats], settings: Settings
) -> TableStrategy:
    """The spots in `fixed` are played as given, and the others adapt to them."""
    play, gains = _Play(game, fixed), Gains(game, payoffs, settings)
    computed, sampled = gains.computed, gains.sampled
    for spots in computed, sampled:
        play.set(spots, play.strategy[spots])
    all_in = np.bitwise_count(computed) - 1
    ascent = Ascent(play.strategy[computed], BANDS[all_in], RATES[all_in])
    ascent.hold(play.is_fixed[computed], play.strategy[computed])
    can_tidy = ~play.is_fixed[computed] & (play.ranges[:, computed].sum(axis=0) > 0)
    must_mix = np.zeros(can_tidy.shape, np.bool_)

    # Early rounds are far from the answer, so they get few deals, which count for little.
    sizes = np.square(np.arange(1, SAMPLING_ROUNDS + 1))
    batches = 1 + np.arange(SAMPLING_ROUNDS) // 4  # enough of like weight for a standard error
    deals = DEALS * game.players**2 * sizes / sizes.sum() / batches
    for done in range(ROUNDS):
        gains.refresh(play.ranges, DAMPING if done > 4 else 1, _tolerance(done))
        for _ in range(batches[done] if done < SAMPLING_ROUNDS else 0):
            found = _replies(*gains.sample(play.ranges, deals[done], done + 1))
            replies = np.where(play.is_fixed[sampled], play.strategy[sampled], found)
            play.set(sampled, replies)
        if done >= ROUNDS - TIDYING_ROUNDS:
            current = play.strategy[computed]
            # A hand that was made pure, and now loses by it, is one that has to mix.
            loses = can_tidy & (ascent.gains * (1 - 2 * current) > MOST_LOST) & (current % 1 == 0)
            must_mix |= loses
            ascent.release(loses)
            if done < ROUNDS - 1:
                spare = _spare(current, can_tidy, all_in)
                ascent.hold(spare & ~must_mix, np.rint(current))
        steps = STEPS_PER_ROUND if done < ROUNDS - 1 else LAST_STEPS
        _improve(play, gains, ascent, steps, game.big_blind_worth)
        play.remember(2 / (done + 3))
        progress.report(done + 1, ROUNDS)

    current = play.strategy[computed]
    is_spare = _spare(current, can_tidy, all_in) & (np.abs(current - np.rint(current)) < 0.05)
    rounded = np.where(is_spare, np.rint(current), current.round(2))
    play.set(computed, np.where(play.is_fixed[computed], current, rounded * can_tidy))

    # The larger pots were valued before the last steps. What those changed is part of the error.
    found, stderr = gains.with_errors(play.ranges)
    gains.refresh(play.ranges, 1, _tolerance(ROUNDS))
    lag = found[computed] - gains.of_computed(play.ranges)
    stderr[computed] = np.sqrt(np.square(stderr[computed]) + np.square(lag))
    return TableStrategy(play.strategy, found, stderr, play.ranges)


def _improve(play: _Play, gains: Gains, ascent: Ascent, steps: int, big_blind: float) -> None:
    """Take some steps, and play their weighted mean, which is the centre of any circling."""
    start = play.strategy[gains.computed]
    weights = np.arange(1, steps + 1) * np.arange(steps, 0, -1)
    moved = np.zeros(start.shape)
    for weight in weights / weights.sum():
        play.set(gains.computed, ascent.trial)
        ascent.step(gains.of_computed(play.ranges) / big_blind)
        moved += weight * (ascent.trial - start)
    play.set(gains.computed, np.clip(start + moved, 0, 1))


def _replies(gains: Floats, stderr: Floats) -> Floats:
    """Frequencies in the sampled spots, whose gains are too noisy for a narrow band."""
    noise = SAMPLED_BAND * stderr.mean(axis=1, keepdims=True)
    band = np.fmin(noise, WIDEST_BAND * gains.std(axis=1, keepdims=True))
    return np.clip(0.5 + ratio(gains, 2 * band), 0, 1).round(2)


def _spare(frequencies: Floats, can_tidy: Booleans, all_in: Integers) -> Booleans:
    """In a chart with too many mixed hands, those that mix least. They gain next to nothing."""
    mixing = np.minimum(frequencies, 1 - frequencies) * can_tidy
    places = np.argsort(np.argsort(-mixing, axis=1, kind="stable"), axis=1)
    return np.asarray((mixing > 1e-9) & (places >= MOST_MIXED) & (all_in < 2)[:, None])


def _tolerance(done: int) -> float:
    return float(FIRST_TOLERANCE * np.prod([TIGHTENING] * done))


@cache
def _first_guess(all_in: int) -> Floats:
    return read_range(FIRST_GUESSES[all_in]).grid().ravel().round(12)
