"""The solver's answers, against another solver, a slow best response and the textbook."""

import json
import pickle
import random
from functools import cache

import numpy as np
import pytest

import xlodds
from tests import oracle
from tests.postflop.cells import TOY, block, frequencies, padded, table
from tests.postflop.slow_game import SlowGame
from xlodds.sheet import spot_cells
from xlodds.sheet.functions.postflop import solution_of
from xlodds.solvers.postflop import arrivals, cfr, cost

QUICK = "r01 r02 r03 r05 r06 r08 r09 r11 r12 r14 t06"
SLOW = "t01 t02 t04 t07 t08 t10"


@pytest.fixture(scope="module")
def published(shared_data):
    lines = (shared_data / "postflop-spots.jsonl").read_text().splitlines()
    return {spot["id"]: spot for spot in map(json.loads, lines)}


def test_every_published_tree_has_its_nodes_and_first_actions(published):
    assert len(published) == 21
    for name, spot in published.items():
        tree = spot_cells.spot(padded(spot["spot"])).tree
        assert tree.decision_nodes == spot["decision_nodes"], name
        assert [move.name for move in tree.root.moves] == spot["first_actions"], name


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [*QUICK.split(), *(pytest.param(each, marks=pytest.mark.slow) for each in SLOW.split())]
)
def test_evs_are_within_the_accuracy_of_another_solvers(published, name):
    spot, accuracy = published[name], 0.0005 if name[0] == "r" else 0.005
    pot = next(row[1] for row in spot["spot"] if row[0] == "Pot")
    found = table(padded(spot["spot"]), "", "player").values()
    assert [row["EV"] for row in found] == pytest.approx(spot["ev"], abs=accuracy * pot)
    assert sum(row["Deviation"] for row in found) / 2 <= (accuracy + 1e-5) * pot


@pytest.mark.slow
@pytest.mark.parametrize("name", ["f01", "f02"])
def test_a_coarse_solve_of_a_flop_is_near_another_solvers(published, name):
    spot = published[name]
    pot = next(row[1] for row in spot["spot"] if row[0] == "Pot")
    solved = solution_of(spot_cells.spot(padded([*spot["spot"], ["Accuracy", 0.02]])))
    assert solved.ev == pytest.approx(spot["ev"], abs=0.005 * pot)


@pytest.mark.slow
@pytest.mark.parametrize("size", [0.5, 1, 2])
def test_nuts_and_air_against_a_bluff_catcher(size):
    """Bluffs are size / (1 + size) of the value bets, and the catcher calls 1 / (1 + size)."""
    spot = block(TOY | {"OOP bets": size, "IP bets": "none", "Raises": "none", "Accuracy": 0.00002})
    hands = table(spot, "", "combo", "hand bet")
    assert hands["AsAh"]["bet"] == 1
    assert hands["3s3h"]["bet"] == pytest.approx(size / (1 + size), abs=0.003)
    assert frequencies(spot, "bet")["call"] == pytest.approx(1 / (1 + size), abs=0.003)


def test_a_player_who_folds_too_much_is_bluffed_always():
    spot = block(TOY | {"Bets": "100%"}, ["bet", "KK", "fold", 0.6], ["bet", "KK", "call", 0.4])
    assert frequencies(spot, "bet") == pytest.approx({"fold": 0.6, "call": 0.4, "raise 3x": 0})
    bluff = table(spot, "", "combo")["3s3h"]
    assert bluff["bet 100%"] == 1
    assert bluff["EV"] == pytest.approx(0.6 * 10 - 0.4 * 10)


@pytest.fixture
def one_solve(monkeypatch):
    """No line is solved again, so that every table is of the strategy whose deviation is given."""
    monkeypatch.setattr(arrivals, "_sequel", lambda *_: arrivals.Sequel())


def check_by_slow_game(ranges, board, bet, locks=(), rake=0, cap=None, accuracy=0.01):
    """A coarse accuracy leaves deviations large enough to compare."""
    oop, ip = (",".join(f"{hand}:{weight}" for hand, weight in each.items()) for each in ranges)
    labels = {"OOP": oop, "IP": ip, "Board": board, "Pot": 10, "Stack": 22, "Bets": bet}
    labels |= {"Raises": "allin", "Rake": rake, "Rake cap": cap, "Accuracy": accuracy}
    spot = block(labels, *locks)
    played = cache(lambda line: table(spot, line, "combo", "hand frequencies"))
    locked = {}
    for line, hands, action, frequency in locks:
        locked.setdefault(line, set()).update(xlodds.read_range(hands))
        reached = [
            row[action] for hand, row in played(line).items() if hand in xlodds.read_range(hands)
        ]
        assert {round(each, 6) for each in reached if each is not None} <= {frequency}

    def strategy(line):
        """A hand that is blank, since it never gets here, still has to obey its lock."""
        rows = {hand: dict(row) for hand, row in played(",".join(line)).items()}
        for _, hands, action, frequency in (lock for lock in locks if lock[0] == ",".join(line)):
            for hand in xlodds.read_range(hands):
                rows.setdefault(hand, {})[action] = frequency
        return rows

    slow = SlowGame(ranges, board, 10, 22, bet, strategy, locked, rake, cap or np.inf)
    gains = []
    for player, row in enumerate(table(spot, "", "player").values()):
        gains.append(slow.ev(player, responds=True) - (ev := slow.ev(player)))
        assert [row["EV"], row["Deviation"]] == pytest.approx([ev, gains[-1]], abs=2e-4)
    reported = solution_of(spot_cells.spot(spot)).exploitability
    assert reported == pytest.approx(sum(gains) / 2 / 10, abs=1e-5)
    assert reported <= accuracy
    return reported


def whole(*ranges):
    return [dict.fromkeys(xlodds.read_range(text), 1) for text in ranges]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_slow_best_response_on_random_rivers(seed, one_solve):
    source = random.Random(seed)
    deck = source.sample(oracle.DECK, 16)  # few cards, so that hands block and equal each other
    hands = [next(iter(xlodds.read_range(a + b))) for a in deck[5:] for b in deck[5:] if a < b]
    ranges = [{h: source.choice([0.2, 1]) for h in source.sample(hands, 25)} for _ in range(2)]
    rake = {"rake": 0.1, "cap": 3} if seed % 2 else {}
    check_by_slow_game(ranges, "".join(deck[:5]), source.choice([0.5, 1]), **rake)


def test_a_slow_best_response_on_a_river_with_locks(one_solve):
    locks = [["check", "AQs,JJ", "check", 0.25], ["check", "AQs,JJ", "bet 50%", 0.75]]
    ranges = whole("AA,KQs,T9s,65s,44", "AQs,JJ,KJs,87s")
    assert check_by_slow_game(ranges, "Qs9d7c4h2s", 0.5, locks, rake=0.05) > 0.001


@pytest.mark.slow
@pytest.mark.parametrize("compact", [False, True], ids=["floats", "16 bits"])
def test_a_slow_best_response_on_a_turn_with_rake_and_locks_on_the_river(
    compact, monkeypatch, one_solve
):
    """Hearts and clubs are alike, but for the lock on one heart."""
    monkeypatch.setattr(cost, "LEAST_COMPACT_NUMBERS", 0 if compact else 10**9)
    locks = [
        ["check,check,2h,bet 75%", "AQs,JTs", "fold", 0.7],
        ["check,check,2h,bet 75%", "AQs,JTs", "call", 0.3],
        ["bet 75%,call,Ks", "99,65s", "allin", 1],
    ]
    ranges = whole("99,KQs,65s,A4s", "AQs,JTs,88")
    assert check_by_slow_game(ranges, "Qs9d7s4d", 0.75, locks, rake=0.05, cap=2) > 0.001


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "ranges", "alike"),
    [
        ("Qs8s3d4d", ("22+,A2s+,KTo+", "77+,ATs+,KQ,76s"), ["AhKh AcKc", "JsJh JsJc", "KhTc KcTh"]),
        # No two suits are alike on this board, but none can make a flush or blocks anything.
        (
            "Ks9d5c2h7s",
            ("AA,QQ,AQ,JT", "JJ,AJ,QT,88"),
            ["AsQh AdQc AcQs", "QsQh QdQc", "JsTs JhTh"],
        ),
        ("Ks9d5c2h", ("AA,QQ,AQ,JT", "JJ,AJ,QT,88"), ["AhQd AdQc AcQh", "JdTd JhTh JcTc"]),
    ],
)
def test_combos_that_differ_by_irrelevant_suits_play_alike(board, ranges, alike):
    solved = xlodds.solve(*ranges, board, 10, 30, bets="50%, 100%", raises="allin", accuracy=0.02)
    for line in "", "check, bet 50%":
        rows = solved.at(line).by("combo").to_frame().set_index("Hand").drop(columns="Equity")
        for hands in alike:
            assert len(rows.loc[hands.split()].drop_duplicates()) == 1


def test_like_locks_at_different_nodes_keep_their_cards_apart():
    """Without the locks, 2c and 2d would be one board."""
    locks = [(line, "random", "fold", 1) for line in ("x x 2c b", "b c 2d b")]
    solved = xlodds.solve("AA,33,JTs", "KK,99", "Qs9s7h4h", 10, 100, locks=locks)
    lines = "x x 2c b", "b c 2d b", "x x 2d b", "b c 2c b"
    folds = [solved.at(line).to_frame()["Frequency"][0] for line in lines]
    assert [share == 1 for share in folds] == [True, True, False, False]


def test_a_suit_that_matters_is_kept_apart():
    hands = xlodds.solve("AKs,22", "QJ,99", "Qs8s3d4h", 10, 30).at().by("combo").to_frame()
    ev = dict(zip(hands["Hand"], hands["EV"], strict=True))
    assert ev["AsKs"] > ev["AcKc"] + 1


@pytest.mark.slow
@pytest.mark.parametrize("compact", [False, True], ids=["floats", "16 bits"])
@pytest.mark.parametrize("board", ["Qs8s3d", "Qs8s3d4h"])
def test_any_number_of_threads_gives_the_same_bits(board, compact, monkeypatch):
    monkeypatch.setattr(cost, "LEAST_COMPACT_NUMBERS", 0 if compact else 10**9)
    one, three = (
        xlodds.solve("TT+,AKs,76s", "88,AQs,JTs", board, 10, 9, accuracy=0.02, threads=threads)
        for threads in (1, 3)
    )
    assert (one.ev, one.exploitability) == (three.ev, three.exploitability)
    assert np.array_equal(one._solved.strategy.averages, three._solved.strategy.averages)


def test_a_solve_that_stops_short_says_so(monkeypatch):
    monkeypatch.setattr(cfr, "MAX_ITERATIONS", 40)
    with pytest.warns(UserWarning, match="after 40 iterations, short of 0.001%"):
        solved = xlodds.solve("22+,AK", "88+,AQ", "Qs9d7c4h2s", 10, 100, accuracy="0.001%")
    assert not solved.converged
    assert "short of the accuracy" in repr(solved)


def test_a_solution_can_be_pickled():
    solved = xlodds.solve("AA,33", "KK", "Qs9d7c4h", 10, 10)
    assert repr(pickle.loads(pickle.dumps(solved)).at("b c")) == repr(solved.at("b c"))
