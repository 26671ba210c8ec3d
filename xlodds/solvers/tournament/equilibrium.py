"""An equilibrium of a push-or-fold table, found in three phases: explore, settle and tidy.

Each is a number of rounds. A round values the larger pots afresh, and then takes some steps of
gradient ascent in the spots with up to two players all in.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Booleans, Floats
from xlodds.engine.settings import Settings
from xlodds.errors import LimitError
from xlodds.solvers.tournament.ascent import Ascent
from xlodds.solvers.tournament.batch_means import ratio
from xlodds.solvers.tournament.gains import Gains
from xlodds.solvers.tournament.game import PushGame, Spot
from xlodds.solvers.tournament.kernels.play import Payoffs
from xlodds.solvers.tournament.newton import Newton, losses
from xlodds.solvers.tournament.play import Play

DAMPING, UNDAMPED_ROUNDS = 0.6, 5  # how far a pot's value moves in a round, after the first few
FIRST_TOLERANCE, TIGHTENING = 2e-3, 0.8  # of the three-way pots, and its factor in each round

# For a spot with none, one and two players already all in, in big blinds.
BANDS = np.array([0.002, 0.01, 0.05])
RATES = np.array([30.0, 5.0, 2.0])
MOST_LOST = np.array([0.015, 0.015, 0.1])  # by any hand, beside its better action
FIRST_WANTED = 0.3  # of that, while more rounds come cheap
PATIENT_ROUNDS = 12
# With more all in, the band is so many standard errors, up to a share of the spread of the gains.
SAMPLED_BAND, WIDEST_BAND = 2, 0.3

MOST_MIXED = 4  # hands in a chart with at most one player all in
MOST_LOST_BY_TIDYING = 0.002  # big blinds, by a hand that is made pure to keep to that


class Schedule(NamedTuple):
    """How much work a table gets."""

    exploring_rounds: int = 12
    least_settling_rounds: int = 2
    most_settling_rounds: int = 72
    newton_steps: int = 12  # at most, each time that it takes over
    tidying_rounds: int = 3
    steps: int = 11  # in a round
    last_steps: int = 30
    deals: int = 3_200  # for the pots of four or more, times the square of the number of players

    @property
    def usual_rounds(self) -> int:
        return self.exploring_rounds + self.least_settling_rounds + self.tidying_rounds + 1


IN_FULL = Schedule()


class TableStrategy(NamedTuple):
    frequencies: Floats
    gains: Floats  # of going all in over folding, or NaN
    stderr: Floats
    ranges: Floats  # by action first: the hands that fold, and those that go all in


class Search:
    """The spots in `fixed` are played as given, and the others adapt to them."""

    def __init__(
        self,
        game: PushGame,
        payoffs: Payoffs,
        fixed: Mapping[Spot, Floats],
        settings: Settings,
        schedule: Schedule,
    ) -> None:
        self._game, self._schedule, self._done = game, schedule, 0
        self._follows_pots = False
        self._play, self._gains = Play(game, fixed), Gains(game, payoffs, settings)
        self._spots = spots = self._gains.computed
        self._all_in = np.bitwise_count(spots) - 1
        self._is_free = ~self._play.is_fixed[spots] & (self._play.held[spots] > 0)
        self._ascent = Ascent(self._frequencies, BANDS[self._all_in], RATES[self._all_in])
        self._ascent.hold(self._play.is_fixed[spots], self._frequencies)

    def rounds(self) -> Iterator[None]:
        """It pauses after each round, so that its caller can report, or stop."""
        yield from self._explore()
        yield from self._settle()
        yield from self._tidy()

    def result(self) -> TableStrategy:
        play = self._play
        return TableStrategy(play.strategy, *self._gains.with_errors(play.ranges), play.ranges)

    def _explore(self) -> Iterator[None]:
        """Early rounds are far from the answer, so they get few deals, which count for little."""
        play, gains, rounds = self._play, self._gains, self._schedule.exploring_rounds
        sizes = np.square(np.arange(1, rounds + 1))
        deals = self._schedule.deals * self._game.players**2 * sizes / sizes.sum()
        for done in range(rounds):
            self._revalue()
            batches = 1 + done // 4  # enough of like weight for a standard error
            for _ in range(batches):
                found = _replies(*gains.sample(play.ranges, deals[done] / batches, done + 1))
                kept = play.strategy[gains.sampled]
                play.set(gains.sampled, np.where(play.is_fixed[gains.sampled], kept, found))
            self._improve(self._schedule.steps)
            yield

    def _settle(self) -> Iterator[None]:
        """Go on until no hand loses much. Most tables are there after the least rounds.

        The rest are circling, for one of two reasons. The three-way pots lag behind the ranges,
        so they are then valued at every step. Or the gains are too steep for any gradient step,
        so now and then Newton's method takes over.
        """
        schedule = self._schedule
        for done in range(1, schedule.most_settling_rounds + 1):
            self._follows_pots = done > schedule.least_settling_rounds
            self._revalue()
            self._improve(schedule.steps)
            yield
            shortfalls = self._shortfalls()
            wanted = min(FIRST_WANTED + done / (2 * PATIENT_ROUNDS), 1)
            if done >= schedule.least_settling_rounds and (shortfalls <= wanted).all():
                return
            if done % PATIENT_ROUNDS == 0:
                yield from self._home_in()
                if self._is_settled():
                    return
                self._ascent.embolden()
        raise self._no_equilibrium()

    def _home_in(self) -> Iterator[None]:
        """Newton's method, with a pause after about as much work as a round is."""

        def gains_of(frequencies: Floats) -> Floats:
            self._play.set(self._spots, frequencies)
            self._gains.refresh(self._play.ranges, 1, 0)
            return np.asarray(self._current_gains() / MOST_LOST[self._all_in, None])

        newton = Newton(self._frequencies, self._is_free, gains_of)
        for valuations, _ in enumerate(newton.steps(self._schedule.newton_steps), 1):
            if valuations % self._schedule.steps == 0:
                yield
        self._play.set(self._spots, newton.frequencies)

    def _tidy(self) -> Iterator[None]:
        """Make the charts easy to read, unless that upsets the equilibrium."""
        settled = self._frequencies
        must_mix = np.zeros(settled.shape, np.bool_)
        for left in reversed(range(self._schedule.tidying_rounds + 1)):
            self._revalue()
            # A hand that was made pure, and now loses by it, is one that has to mix.
            current = self._frequencies
            loses = (self._ascent.gains * (1 - 2 * current) > MOST_LOST_BY_TIDYING) & self._is_free
            must_mix |= (loses := loses & (current % 1 == 0))
            self._ascent.release(loses)
            if left:
                self._ascent.hold(self._spare(current) & ~must_mix, np.rint(current))
            self._improve(self._schedule.steps if left else self._schedule.last_steps)
            yield
        for frequencies in self._frequencies, settled:
            if self._play_rounded(frequencies):
                return
        # The three-way pots are now followed more closely than when these were found settled.
        self._play.set(self._spots, settled)
        if not self._is_settled():
            yield from self._home_in()
            if not self._is_settled():
                raise self._no_equilibrium()

    def _play_rounded(self, exact: Floats) -> bool:
        """To as few decimals as keep the equilibrium. It says whether any did."""
        is_nearly_pure = self._spare(exact) & (np.abs(exact - np.rint(exact)) < 0.05)
        for rounded in np.where(is_nearly_pure, np.rint(exact), exact.round(2)), exact.round(4):
            self._play.set(self._spots, np.where(self._is_free, rounded, exact))
            if self._is_settled():
                return True
        return False

    def _revalue(self) -> None:
        step = 1 if self._done < UNDAMPED_ROUNDS else DAMPING
        self._gains.refresh(self._play.ranges, step, self._tolerance)
        self._done += 1

    def _improve(self, steps: int) -> None:
        """Take some steps, and play their weighted mean, which is the centre of any circling."""
        start, ascent = self._frequencies, self._ascent
        ascent.fit_to(self._current_gains())
        weights = np.arange(1, steps + 1) * np.arange(steps, 0, -1)
        moved = np.zeros(start.shape)
        for weight in weights / weights.sum():
            self._play.set(self._spots, ascent.trial)
            if self._follows_pots:
                self._gains.refresh(self._play.ranges, 1, self._tolerance)
            ascent.step(self._current_gains())
            moved += weight * (ascent.trial - start)
        self._play.set(self._spots, np.clip(start + moved, 0, 1))

    def _is_settled(self) -> bool:
        return bool((self._shortfalls() <= 1).all())

    def _no_equilibrium(self) -> LimitError:
        return LimitError(
            f"This table did not reach an equilibrium in {self._done} rounds, so it has no charts. "
            "Try another seed, or change a stack a little."
        )

    def _shortfalls(self) -> Floats:
        """By spot, the most that a hand loses beside its better action, over what it may lose."""
        self._gains.refresh(self._play.ranges, 1, self._tolerance)
        lost = losses(self._frequencies, self._current_gains()) * self._is_free
        return np.asarray(lost.max(axis=1) / MOST_LOST[self._all_in])

    def _spare(self, frequencies: Floats) -> Booleans:
        """In a chart with too many mixed hands, those that mix least. They gain next to nothing."""
        mixing = np.minimum(frequencies, 1 - frequencies) * self._is_free
        places = np.argsort(np.argsort(-mixing, axis=1, kind="stable"), axis=1)
        return np.asarray((mixing > 1e-9) & (places >= MOST_MIXED) & (self._all_in < 2)[:, None])

    def _current_gains(self) -> Floats:
        return self._gains.of_computed(self._play.ranges) / self._game.big_blind_worth

    @property
    def _frequencies(self) -> Floats:
        return np.asarray(self._play.strategy[self._spots])

    @property
    def _tolerance(self) -> float:
        return float(FIRST_TOLERANCE * np.prod([TIGHTENING] * self._done))


def _replies(gains: Floats, stderr: Floats) -> Floats:
    """Frequencies in the sampled spots, whose gains are too noisy for a narrow band."""
    noise = SAMPLED_BAND * stderr.mean(axis=1, keepdims=True)
    band = np.fmin(noise, WIDEST_BAND * gains.std(axis=1, keepdims=True))
    return np.clip(0.5 + ratio(gains, 2 * band), 0, 1).round(2)
