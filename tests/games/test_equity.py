"""Every comparison of a simulation allows 5.5 standard errors. A fair sampler fails one in a
million, and so this file, with about 900, fails once in 1,000 changes of seed.
"""

import json
import random
import subprocess
import sys
from collections import Counter
from unittest import mock

import numpy as np
import pytest

import xlodds
from tests import oracle
from tests.games import rules
from xlodds.engine.simulation import omaha_ranges
from xlodds.engine.simulation.sampler import Sampler
from xlodds.engine.table import Table
from xlodds.poker.omaha import hand_sets

ALLOWED = 5.5
GAMES = {
    "plo4": 4,
    "plo5-hilo": 5,
    "plo6": 6,
    "plo4-hilo": 4,
    "short-deck": 2,
    "short-deck-trips": 2,
}


def assert_agrees(values, errors, expected):
    assert (np.abs(np.subtract(values, expected)) <= ALLOWED * np.array(errors) + 1e-9).all()


@pytest.mark.slow
def test_every_outside_result(shared_data):
    lines = (shared_data / "game-equities.jsonl").read_text().splitlines()
    assert len(lines) == 122
    for row in map(json.loads, lines):
        table = row["players"], row["board"], row["dead"]
        exact = xlodds.equity(*table, game=row["game"])
        assert exact.exact
        assert exact.equity == pytest.approx(row["equity"], abs=1e-9)
        for name, found in {"wins": exact.win, "scoops": exact.win, "ties": exact.tie}.items():
            if name in row:
                assert np.multiply(found, row["deals"]) == pytest.approx(row[name], abs=1e-6)
        simulated = xlodds.equity(*table, game=row["game"], trials=100_000)
        assert_agrees(simulated.equity, simulated.stderr, row["equity"])


def random_table(game, seats, board_size):
    """Weighted ranges from a small pool of cards, so that they collide and tie."""
    shuffler, size = random.Random(f"{game} {seats}"), GAMES[game]
    deck = shuffler.sample(rules.deck(game), len(rules.deck(game)))
    deck.sort(key=lambda card: card[0] in "9TJ" if "hilo" in game else card[1] == "c")
    pool = deck[board_size : board_size + size * seats + 3]
    ranges = [
        {tuple(pool[seat * size : (seat + 1) * size]): 0.5}
        | {tuple(sorted(shuffler.sample(pool, size))): weight for weight in (1, 0.3, 0.05)}
        for seat in range(seats)
    ]
    ranges = [{tuple(sorted(hand)): weight for hand, weight in held.items()} for held in ranges]
    left = deck[board_size + len(pool) :]
    return ranges, deck[:board_size], left[8:] if board_size < 4 else left[:1]


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"trials": 300_000}], ids=["exact", "simulated"])
@pytest.mark.parametrize(("seats", "board_size"), [(2, 3), (3, 4)])
@pytest.mark.parametrize("game", GAMES)
def test_weighted_ranges_agree_with_the_oracle(game, seats, board_size, options):
    ranges, board, dead = random_table(game, seats, board_size)
    sums, by_card = np.zeros((5, seats)), {}
    for weight, coming, made in rules.showdowns(ranges, board, dead, game):
        high, low = np.transpose(rules.halves(made))
        share = high + low
        sums += weight * np.array([share, share == 1, (share > 0) & (share < 1), high, low])
        for card in coming:
            by_card[card] = by_card.get(card, 0) + weight * np.array([share[0], 1])
    equity, win, tie, high, low = sums / sums[0].sum()

    players, options = list(map(oracle.text, ranges)), options | {"game": game}
    odds = xlodds.equity(players, board, dead, **options)
    assert odds.exact == ("trials" not in options)
    assert_agrees(odds.equity, odds.stderr, equity)
    widest = 0 if odds.exact else 0.002  # of any chance, with up to 12 boards for each deal
    assert_agrees([odds.win, odds.tie], widest, [win, tie])
    if "hilo" in game:
        assert_agrees([odds.high, odds.low], widest, [high, low])

    grid = xlodds.next_card(players[0], players[1:], board, dead, **options)
    for (rank, suit), (won, met) in by_card.items():
        at = "shdc".index(suit), "AKQJT98765432".index(rank)
        assert_agrees(grid.equity[at], grid.stderr[at], won / met)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"trials": 100_000}], ids=["exact", "simulated"])
def test_each_side_pot_has_its_own_low(options):
    """Only the short stack can make a low, so the side pot is never split."""
    hands, board = ["Ah2hKdKc", "QsQdJs9d", "ThTc9c9h"], oracle.cards("3c7dTs")
    chips = np.zeros(3)
    for _, _, made in rules.showdowns([{(*oracle.cards(h),): 1} for h in hands], board, [], "hilo"):
        chips += 150 * np.sum(rules.halves(made), axis=1)
        chips[1:] += 100 * np.sum(rules.halves(made[1:]), axis=1)
    found = xlodds.all_in_payouts(board, hands, [50, 100, 100], game="o8", **options)
    assert_agrees(found.expected, found.stderr, chips / chips.sum() * 250)


@pytest.fixture
def importance(monkeypatch):
    monkeypatch.setattr(omaha_ranges, "_by_rejection", lambda *_: None)


@pytest.fixture(params=["listed", "dealt and tested", "importance"])
def either_way(request, monkeypatch):
    if request.param == "importance":
        request.getfixturevalue("importance")
    elif request.param != "listed":
        monkeypatch.setattr(omaha_ranges, "MAX_LISTED", 1000)


@pytest.mark.slow
@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("order", [1, -1])
def test_a_collision_throws_out_the_whole_deal(order):
    """The first range's aces block much of the second, so redrawing one seat would be biased."""
    players, board = ["AAKK,QQJJ@40", "AA@30,KK$ds"][::order], "2c7d9hJs3s"
    exact = xlodds.equity(players, board, game="omaha", method="exact")
    odds = xlodds.equity(players, board, game="omaha", trials=300_000)
    assert_agrees(odds.equity, odds.stderr, exact.equity)
    assert odds.stderr[0] < 0.002


@pytest.mark.slow
@pytest.mark.usefixtures("importance")
@pytest.mark.parametrize("game", ["plo4", "plo5-hilo", "plo6"])
def test_importance_sampling_agrees_with_the_oracle(game):
    ranges, board, dead = random_table(game, 3, 4)
    made = rules.showdowns(ranges, board, dead, game)
    pots = sum(weight * np.sum(rules.halves(hands), axis=1) for weight, _, hands in made)
    odds = xlodds.equity(map(oracle.text, ranges), board, dead, game=game, trials=100_000)
    assert_agrees(odds.equity, odds.stderr, pots / pots.sum())


@pytest.mark.slow
def test_one_hand_that_outweighs_a_wide_range_is_not_missed():
    """It has nearly all the weight, but a short run of importance sampling would never draw it."""
    players = ["KsKhQdQcJc,9@0.000001", "AsAh3d3c2c"]
    with pytest.raises(xlodds.LimitError, match="crowded"):
        xlodds.equity(players, game="plo5", trials=100)


@pytest.mark.slow
def test_importance_sampling_agrees_with_rejection_at_a_tight_table(monkeypatch):
    players, runs = ["10%", "15%", "AK,KK@50", "20%", "30%"], []
    for unused in "_by_rejection", "_by_importance":
        with monkeypatch.context() as patch:
            patch.setattr(omaha_ranges, unused, lambda *_: None)
            runs.append(xlodds.equity(players, game="omaha", trials=3_000_000))
    assert runs[0] != runs[1]
    assert_agrees(runs[0].equity, np.hypot(runs[0].stderr, runs[1].stderr), runs[1].equity)


@pytest.mark.slow
def test_errors_are_true_at_eight_tight_seats():
    """Each seat's equity is 1/8. The spread of 320 results is known to 4%, and 25% is allowed."""
    sampler = Sampler.of(Table.read(["15%"] * 8, game="omaha"))
    assert sampler.is_weighted
    with mock.patch.object(Sampler, "of", return_value=sampler):
        runs = [xlodds.equity(["15%"] * 8, game="plo", trials=4000, seed=n) for n in range(40)]
    misses = [np.subtract(odds.equity, 1 / 8) / odds.stderr for odds in runs]
    assert np.sqrt(np.mean(np.square(misses))) == pytest.approx(1, rel=0.25)


@pytest.mark.parametrize("board", ["Qd8d3d", "Qd8d3c", "Qh8s3c", "Qd8d3d2d", "Qh8h3c3h2s"])
def test_a_range_does_as_its_hands_do_one_by_one(board):
    """Hands whose suits cannot matter are merged when a range meets known hands."""
    players, game = ["AdKdJs9h", "JTT7,9765@30"], "plo4-hilo"
    masks, weights = Table.read(players, board, game=game).ranges[1].listed()
    hands = [tuple(hand) for hand in hand_sets.cards_of(masks, 4).tolist()]
    each = [xlodds.equity([players[0], hand], board, game=game).equity for hand in hands]
    odds = xlodds.equity(players, board, game=game)
    assert odds.equity == pytest.approx(np.average(each, axis=0, weights=weights), abs=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "board"), [("plo4", "9h8h7h"), ("plo5-hilo", "KhKdTh")])
def test_final_hands_agree_with_the_oracle(game, board):
    hands = {"plo4": ["AhKh7c7d", "JhTh2c2d"], "plo5-hilo": ["AhQhJhKc2d", "TcTd9s8s7h"]}[game]
    held = dict(zip((tuple(oracle.cards(hand)) for hand in hands), (1, 0.25), strict=True))
    expected = Counter()
    for weight, _, made in rules.showdowns([held], oracle.cards(board), [], game):
        expected[made[0][0][0]] += weight
    royal, straight_flush, *rest = xlodds.final_hands(
        oracle.text(held), board, game=game
    ).probability.values()
    chances = [expected[category] / expected.total() for category in range(8, -1, -1)]
    assert [royal + straight_flush, *rest] == pytest.approx(chances, abs=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("held", "seats", "game"),
    [
        ("15%", 7, "omaha"),
        ("30%", 5, "omaha"),
        ("A,KK@50", 3, "plo6"),
        ("random", 9, "big o"),
        ("25%", 7, "6+"),
    ],
)
def test_identical_ranges_get_equal_equity(held, seats, game):
    odds = xlodds.equity([held] * seats, game=game, trials=200_000)
    assert_agrees(odds.equity, odds.stderr, 1 / seats)


@pytest.mark.slow
def test_the_standard_error_is_the_real_spread():
    """The spread of 400 runs is known to 3.5%, so a true error is 20% out once in a million."""
    players = ["AAKK,JT98@50", "AKQJ,A234"]
    runs = [xlodds.equity(players, game="o8", trials=5000, seed=seed) for seed in range(400)]
    spread = np.std([odds.equity[0] for odds in runs], ddof=1)
    assert np.mean([odds.stderr[0] for odds in runs]) == pytest.approx(spread, rel=0.2)


@pytest.mark.parametrize("game", ["omaha", "big o", "6+"])
def test_threads_change_no_bit(game):
    def odds(**options):
        return xlodds.equity(["AA", "20%,KK@50", "random"], game=game, trials=700_001, **options)

    assert odds(threads=1) == odds(threads=2) == odds(threads=8) != odds(seed=1)


def test_a_hand_against_any_four_card_range_is_exact_from_the_flop_on():
    assert xlodds.equity(["AhAs2h3s", "random"], "Kh9h4h", game="o8").exact


@pytest.mark.slow
def test_holdem_compiles_no_omaha_kernel_and_six_card_ranges_stay_small():
    script = """
import xlodds
from xlodds.engine.kernels.compiling import KERNELS
xlodds.equity(["AhKh", "QsQd"], "Ks9h4h"), xlodds.equity(["AK", "QQ"], trials=9)
print(sum(len(kernel.signatures) for kernel in KERNELS if "omaha" in kernel.__module__))
xlodds.equity(["AA,KK@50", "$ds", "QQ", "*@50,A", "RR", "JT98"], game="plo6", trials=1000)
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) // 1024)
"""
    xlodds.equity(["AA", "KK"], game="omaha", trials=1)  # compiling takes memory of its own
    compiled, megabytes = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert compiled == 0
    assert megabytes < 500


@pytest.mark.parametrize(
    ("players", "options", "error", "cause"),
    [
        (["AA"] * 3, {"game": "omaha"}, xlodds.ImpossibleDealError, '3 seats of "AA"'),
        (["AA"] * 11, {"game": "omaha"}, xlodds.ImpossibleDealError, '3 seats of "AA"'),
        (["random"] * 12, {"game": "omaha"}, xlodds.LimitError, "limit is 11"),
        (["random"] * 8, {"game": "plo6"}, xlodds.LimitError, "limit is 7"),
        (["random"] * 16, {"game": "6+"}, xlodds.LimitError, "limit is 15"),
        (["AA", "KK"], {"game": "omaha", "method": "exact"}, xlodds.LimitError, "simulate"),
        (["Ah5h", "KK"], {"game": "6+"}, xlodds.UnreadableError, "not in a short deck"),
        (["AA,22", "KK"], {"game": "6+"}, xlodds.UnreadableError, '"22" is not in a short'),
        (["AA", "KK"], {"game": "6+", "board": "2c"}, xlodds.UnreadableError, "2c is not in"),
        (["AhAsKhKd", "QdJdTc9c8c"], {}, xlodds.UnreadableError, "plo4 is 4 cards"),
        (["AhAsKhKd", "random"], {"game": "plo5"}, xlodds.UnreadableError, "plo5 is 5 cards"),
        (["AhAsKhKd", "QQ"], {}, xlodds.UnreadableError, "argument game"),
        (["AhAsKhKd", "random"], {"game": "holdem"}, xlodds.UnreadableError, "an Omaha hand"),
        (["AA", "KK"], {"game": "stud"}, xlodds.UnreadableError, "not a game"),
    ],
)
def test_refusals(players, options, error, cause):
    with pytest.raises(error, match=cause):
        xlodds.equity(players, **options)
