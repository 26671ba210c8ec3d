from fractions import Fraction

import numpy as np
import pytest

from xlodds import LimitError, matchup_table
from xlodds.poker.hands import CLASS_NAMES, CLASS_OF_COMBO, COMBO_MASKS
from xlodds.solvers.heads_up import equilibrium
from xlodds.solvers.heads_up.games import blind_game, push_fold


@pytest.fixture(scope="module")
def matchups():
    """The chance that each two starting hands meet, and the first one's equity.

    The solver is under test here. `test_preflop.py` checks the equities against outside results.
    """
    meetings = np.zeros((169, 169))
    apart = COMBO_MASKS[:, None] & COMBO_MASKS == 0
    np.add.at(meetings, (CLASS_OF_COMBO[:, None], CLASS_OF_COMBO), apart)
    return meetings / meetings.sum(), matchup_table()


def check_equilibrium(matchups, raises, calls, value, *, fold, steal, stake):
    chance, equity = matchups
    raises, calls, showdown = raises.ravel()[:, None], calls.ravel(), stake * (2 * equity - 1)
    raising = (chance * (calls * showdown + (1 - calls) * steal)).sum(axis=1)
    folding = chance.sum(axis=1) * fold
    answers = [(chance * raises * outcome).sum(axis=0) for outcome in (showdown, steal)]
    best_for_raiser = np.maximum(raising, folding).sum()
    best_for_caller = np.minimum(*answers).sum() + (chance * (1 - raises)).sum() * fold
    assert [best_for_raiser, best_for_caller] == pytest.approx([value, value], abs=1e-12)


def mixed(chart):
    return [name for name, share in zip(CLASS_NAMES, chart.ravel(), strict=True) if 0 < share < 1]


def test_the_published_solution_of_the_blind_game():
    game = blind_game(2)
    assert game.fraction == Fraction(63007785172571, 271956117382950)
    assert (mixed(game.bet), mixed(game.call)) == (["97s"], ["J3o"])
    assert "63007785172571/271956117382950" in str(game)


def test_ten_big_blinds():
    game = push_fold(10)
    shares = [round(chart.ravel()[CLASS_OF_COMBO].mean(), 3) for chart in (game.push, game.call)]
    assert shares == [0.583, 0.374]
    assert round(game.value, 6) == -0.045371
    assert "58.3% of combinations" in str(game)


@pytest.mark.slow
@pytest.mark.parametrize("bet", [0, 0.1, 1, 1 / 3, 3, 7.5, 40, 10_000])
def test_neither_alice_nor_bob_gains_by_deviating(matchups, bet):
    game = blind_game(bet)
    check_equilibrium(matchups, game.bet, game.call, game.value, fold=0, steal=1, stake=1 + bet)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stack", "ante"),
    [(0.3, 0), (0.8, 0), (1, 0), (1.1, 0.25), (2.5, 0), (7, 0.125), (20, 0), (33.3, 1), (500, 0)],
)
def test_neither_blind_gains_by_deviating(matchups, stack, ante):
    game = push_fold(stack, ante)
    posted = {"fold": -min(0.5 + ante, stack), "steal": min(1 + ante, stack)}
    check_equilibrium(matchups, game.push, game.call, game.value, stake=stack, **posted)


def test_a_wrong_answer_from_the_solver_is_not_passed_on(monkeypatch):
    monkeypatch.setattr(equilibrium, "_linear_program", lambda *_: (np.ones(169), np.ones(169)))
    with pytest.raises(LimitError, match="prove"):
        blind_game(2)


@pytest.mark.parametrize(
    ("stack", "ante"), [(0, 0), (-1, 0), (10_001, 0), (float("nan"), 0), (10, -0.1)]
)
def test_amounts_outside_their_limits(stack, ante):
    with pytest.raises(LimitError, match=r"stack must|ante must"):
        push_fold(stack, ante)
