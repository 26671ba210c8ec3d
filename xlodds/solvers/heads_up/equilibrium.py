"""The equilibrium of a heads-up game in which one player may shove and the other may call.

The raiser folds and loses `small_blind`, or raises. The caller folds and loses `big_blind`, or
calls, and then each has `stake` in the pot. If the raiser raises hand i with frequency x[i], and
the caller calls hand j with frequency y[j], the raiser gains, over all deals,

    sum of x[i] × (steal[i] + sum of called[i, j] × y[j]) − deals × small_blind.

HiGHS solves this as a linear program, which shows who mixes which hands. Those few frequencies are
then found again in rational arithmetic, and the result is proved: neither player can do better.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Floats
from xlodds.engine.exact.preflop import class_counts
from xlodds.errors import LimitError

Exact = NDArray[np.object_]
"""Python's own integers or fractions, which neither round nor overflow."""

MAX_STAKE = 10_000  # in big blinds
_TOLERANCE = 1e-10


class Equilibrium(NamedTuple):
    raises: Floats  # 13 × 13
    calls: Floats
    value: Fraction  # to the raiser, per hand


def as_typed(number: float) -> Fraction:
    """The decimal that was typed: 0.1 is 1/10, not the binary fraction nearest to it."""
    return Fraction(str(number))


def solve(small_blind: Fraction, big_blind: Fraction, stake: Fraction) -> Equilibrium:
    wins, ties, losses = class_counts()
    deals, lead = (wins + ties + losses).astype(object), (wins - losses).astype(object)
    unit = math.lcm(small_blind.denominator, big_blind.denominator, stake.denominator)
    steal = deals.sum(axis=1) * int((small_blind + big_blind) * unit)
    called = lead * int(stake * unit) - deals * int(big_blind * unit)

    scale = int(deals.max() * big_blind * unit) or 1
    rough_raises, rough_calls = _linear_program(steal / scale, called / scale)
    raises, calls = _finished(rough_raises, rough_calls, steal, called)

    most_for_raiser = np.maximum(steal + _product(called, calls), 0).sum()
    least_for_raiser = steal @ raises + np.minimum(_product(called.T, raises), 0).sum()
    frequencies = [*raises, *calls]
    if most_for_raiser != least_for_raiser or not 0 <= min(frequencies) <= max(frequencies) <= 1:
        raise _too_close()
    value = Fraction(most_for_raiser) / (deals.sum() * unit) - small_blind
    return Equilibrium(_chart(raises), _chart(calls), value)


def _linear_program(steal: Exact, called: Exact) -> tuple[Floats, Floats]:
    """The raiser's best frequencies, and the caller's, which are the dual values.

    Besides x there is a variable for each of the caller's hands: what its best response is worth to
    the raiser. That is at most 0 (a fold), and at most what a call is worth.
    """
    from scipy.optimize import linprog  # slow to import, and most sheets never need it

    hands = len(steal)
    solution = linprog(
        -np.concatenate([steal.astype(float), np.ones(hands)]),
        A_ub=np.hstack([-called.T.astype(float), np.eye(hands)]),
        b_ub=np.zeros(hands),
        bounds=[(0, 1)] * hands + [(None, 0)] * hands,
        method="highs-ds",
        options={
            "primal_feasibility_tolerance": _TOLERANCE,
            "dual_feasibility_tolerance": _TOLERANCE,
        },
    )
    if solution.x is None:
        raise _too_close()
    return solution.x[:hands], -solution["ineqlin"].marginals


def _finished(
    rough_raises: Floats, rough_calls: Floats, steal: Exact, called: Exact
) -> tuple[Exact, Exact]:
    """Exact frequencies: each player mixes so that the other's mixed hands are indifferent."""
    raises, mixed_raises = _pure_and_mixed(rough_raises)
    calls, mixed_calls = _pure_and_mixed(rough_calls)
    if len(mixed_raises) != len(mixed_calls):
        raise _too_close()
    between = called[np.ix_(mixed_raises, mixed_calls)]
    raises[mixed_raises] = _solved(between.T, -(called.T[mixed_calls] @ raises))
    calls[mixed_calls] = _solved(between, -(steal[mixed_raises] + called[mixed_raises] @ calls))
    return raises, calls


def _pure_and_mixed(rough: Floats) -> tuple[Exact, NDArray[np.intp]]:
    """1 for a hand that is always played and 0 for any other, and the hands that are mixed."""
    always = rough > 1 - _TOLERANCE
    return always.astype(int).astype(object), np.flatnonzero(~always & (rough > _TOLERANCE))


def _solved(matrix: Exact, totals: Exact) -> Exact:
    """The solution of a small linear system, by Gauss–Jordan elimination."""
    rows: Exact = np.column_stack([matrix, totals]) + Fraction()
    for step in range(len(rows)):
        pivot = step + int(np.argmax(abs(rows[step:, step])))
        if not rows[pivot, step]:
            raise _too_close()
        rows[[step, pivot]] = rows[[pivot, step]]
        unit_row = rows[step] / rows[step, step]
        rows -= np.outer(rows[:, step], unit_row)
        rows[step] = unit_row
    return rows[:, -1]


def _product(matrix: Exact, frequencies: Exact) -> Exact:
    """`matrix @ frequencies`, over one denominator since integers add far faster than fractions."""
    denominator = math.lcm(*(frequency.denominator for frequency in frequencies))
    numerators = np.array([int(frequency * denominator) for frequency in frequencies], object)
    product: Exact = (matrix @ numerators) * Fraction(1, denominator)
    return product


def _chart(frequencies: Exact) -> Floats:
    chart = frequencies.astype(np.float64).reshape(13, 13)
    chart.flags.writeable = False
    return chart


def _too_close() -> LimitError:
    return LimitError(
        "Two strategies are too close here to prove which is the equilibrium: "
        "change the amount by a thousandth."
    )
