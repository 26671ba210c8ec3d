import re
from collections import Counter

import numpy as np
import pytest

import xlodds
from tests import oracle
from tests.study.formulas import column, failure, rows, value

HERO = {("Ah", "Kh"): 1, ("Ad", "Kd"): 0.5, ("Qs", "Qd"): 0.25, ("8h", "7h"): 1}
VILLAIN = {("Ah", "Ac"): 1, ("Qs", "Js"): 0.75, ("9c", "8c"): 0.5}
THIRD = {("Tc", "Td"): 1, ("Ad", "4d"): 0.3}
RANKS = "AKQJT98765432"


def parts(ranges, board, part_of):
    """Hero's equity in each part of the deals, and each part's chance."""
    won, met = Counter(), Counter()
    for weight, hands, coming, values in oracle.showdowns(ranges, oracle.cards(board), ["2c"]):
        for part in part_of(hands[0], coming):
            won[part] += weight * oracle.share(values, 0)
            met[part] += weight
    return {part: won[part] / met[part] for part in met}, {p: met[p] / met.total() for p in met}


def place_in_grid(hand):
    high, low = (RANKS.index(card[0]) for card in hand)
    return (high, low) if hand[0][1] == hand[1][1] else (low, high)


def filled(formula):
    grid = enumerate(rows(formula))
    return {(r, c): cell for r, row in grid for c, cell in enumerate(row) if cell is not None}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opponents", "board"), [([VILLAIN], "Ks9h4h"), ([VILLAIN, THIRD], "Ks9h4hTs")]
)
def test_each_view_against_the_oracle(opponents, board):
    ranges, hero = [HERO, *opponents], f'"{oracle.text(HERO)}"'
    rest = "{" + ";".join(f'"{oracle.text(one)}"' for one in opponents) + f'}}, "{board}", "2c"'

    equity, chance = parts(ranges, board, lambda hand, _: [place_in_grid(hand)])
    assert filled(f"=EQUITYGRID({rest}, {hero})") == pytest.approx(equity)
    assert filled(f'=EQUITYGRID({rest}, {hero}, "chance")') == pytest.approx(chance)

    equity, chance = parts(
        ranges, board, lambda _, coming: [("shdc".index(s), RANKS.index(r)) for r, s in coming]
    )
    assert filled(f"=NEXTCARD({hero}, {rest})") == pytest.approx(equity)
    assert filled(f'=NEXTCARD({hero}, {rest}, "chance")') == pytest.approx(chance)

    equity, chance = parts(ranges, board, lambda hand, _: [hand])
    best_first, running, expected = sorted(equity, key=equity.get, reverse=True), 0, []
    for hand in best_first:
        running += HERO[hand]
        row = ["".join(hand), equity[hand], HERO[hand], running / 2.75, chance[hand], 0, 0, "exact"]
        expected.append(pytest.approx(row))
    assert rows(f'=COMBOEQUITY({hero}, {rest}, "all")') == expected


@pytest.mark.parametrize(
    ("hero", "villains", "board"),
    [
        ("22+,A2s+,KTo+,98s:0.3", ["77+,A9s+,AJo+"], "Ks9h4h"),
        ("random", ["QQ+,AK"], "7h7d2h"),
        ("TT+,AQ+", ["JJ+,AK", "99-66,KQs"], "Qs8s3d2c"),
        ("AhKh", ["QsQd", "7c6c", "JdTd"], "Ks9h4h"),
    ],
)
def test_the_views_give_back_the_equity(hero, villains, board):
    whole = xlodds.equity([hero, *villains], board, method="exact").equity[0]
    grids = xlodds.equity_grid(villains, board, hero=hero), xlodds.next_card(hero, villains, board)
    sums = [np.nansum(grid.equity * grid.chance) for grid in grids]
    combos = xlodds.combo_equity(hero, villains, board).combos
    sums.append(sum(combo.equity * combo.chance for combo in combos))
    assert sums == pytest.approx([whole] * 3, abs=1e-12)


def test_the_grid_before_the_flop_has_the_known_equities():
    grid = rows('=EQUITYGRID("random", , , , "header")')
    assert grid[0] == ["Equity", *RANKS]
    assert [grid[1][1], grid[13][12]] == pytest.approx([0.852037, 0.323032], abs=1e-6)  # AA, 32o


def test_a_hand_that_the_villain_blocks_is_left_out():
    assert column('=COMBOEQUITY("AhKh,AdKd", "AhAs,AhAc", "Ks9h4h")') == ["AdKd"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        'EQUITYGRID("77+,AQs+", "Ks9h4h", , "TT+,AK", ',
        'NEXTCARD("TT+,AK", "77+,AQs+", "Ks9h4h", , ',
        'COMBOEQUITY("AQ", "77+,AQs+", "Ks9h4h", , ',
    ],
)
def test_a_simulated_view_is_within_its_errors(call):
    # Under 60 cells, each allowed five errors on 63 degrees of freedom: a false alarm in 3,000.
    exact = filled(f'={call}"equity")')
    simulated, errors = (filled(f'={call}"{show}", 200000, 3)') for show in ("equity", "stderr"))
    assert exact.keys() == simulated.keys() == errors.keys()
    assert all(abs(simulated[at] - exact[at]) <= 5 * errors[at] < 0.06 for at in exact)
    assert simulated != filled(f'={call}"equity", 200000, 4)')
    assert rows(f'={call}"method", 200000, 3)')[0] == ["simulated"]


def test_a_blank_hero_that_arrives_as_zero_is_every_hand():
    assert value('=COUNT(EQUITYGRID("AA", "Ks9h4h", , 0))') == 169


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ('=EQUITYGRID("AA", , , "none")', "#N/A .*no hand"),
        ('=EQUITYGRID("")', "#N/A .*two players"),
        ('=EQUITYGRID("AA", , , , "all")', "#VALUE! .*one thing at a time"),
        ('=NEXTCARD("AA", "KK", "")', "#VALUE! .*3 or 4 cards"),
        ('=NEXTCARD("AA", "KK", "2c3d4h7s9s")', "#VALUE! .*3 or 4 cards"),
        ('=COMBOEQUITY("AA", {"AA";"AA"})', "#N/A"),
    ],
)
def test_refusals(formula, words):
    assert re.match(words, failure(formula))
