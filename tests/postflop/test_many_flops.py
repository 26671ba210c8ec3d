"""One spot over many flops: beside PioSOLVER's report, single solves, and sums by hand."""

import json
import os
import pickle
import signal

import numpy as np
import pytest
from distributed import Client, LocalCluster

import xlodds
from tests.postflop.cells import block, call, failure, padded
from xlodds import progress
from xlodds.sheet.functions import many_flops
from xlodds.solvers import cache, jobs
from xlodds.solvers.many_flops import summary

SPOT = {"OOP": "TT+,AK", "IP": "JJ-99,AQs", "Pot": 40, "Stack": 20, "Bets": "allin"}
FLOPS = "Ks7d2c:2, 9h8h4c, QsQd3s:0.5"


@pytest.fixture(autouse=True)
def solved_flops(monkeypatch):
    """The flops that are solved afresh."""
    many_flops._solved.cache_clear()
    boards, steps = [], summary.FlopProblem.steps

    def counted(problem, threads):
        boards.append(problem.spot.board)
        return steps(problem, threads)

    monkeypatch.setattr(summary.FlopProblem, "steps", counted)
    return boards


def rows(spot, flops, line="", by="", show="", sort=""):
    titles, *found = call("SOLVEFLOPS", spot, flops, line, by, f"{show} header", sort)
    return {row[0]: dict(zip(titles[1:], row[1:], strict=True)) for row in found}


def solve_flops(flops, **options):
    return xlodds.solve_flops("TT+,AK", "JJ-99,AQs", flops, 40, 20, "allin", **options)


@pytest.mark.slow
def test_piosolvers_report(shared_data):
    """Set XLODDS_PIO_METHOD to full for that method and its tighter bounds. It takes a minute."""
    report = json.loads((shared_data / "pio-flop-report.json").read_text())
    method = os.environ.get("XLODDS_PIO_METHOD", "quick")
    spot = padded([*report["spot"], ["Accuracy", 0.0005], ["Method", method]])
    flops = [[row[0]] for row in report["lines"][""]["rows"][:-1]]
    for line, published in report["lines"].items():
        ours = [*rows(spot, flops, line).values(), *rows(spot, flops, line, "all").values()]
        for row, figures in zip(ours, published["rows"], strict=True):
            pio = dict(zip(published["columns"], figures, strict=True))
            action, title = ("call", "CALL freq") if "allin" in line else ("allin", "BET 300 freq")
            if method == "full":
                assert 100 * row["Reach"] == pytest.approx(pio["Global %"], abs=3)
                assert 100 * row[action] == pytest.approx(pio[title], abs=3)
            if not line:
                assert row["OOP EV"] == pytest.approx(
                    pio["OOP EV"], abs=0.1 if method == "full" else 1.5
                )
                assert 100 * row["OOP Equity"] == pytest.approx(pio["OOP Equity"], abs=0.05)
                assert 100 * row["IP EQR"] == pytest.approx(pio["IP EQR"], abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("line", ["", "check", "allin", "check, allin, call"])
def test_a_row_is_what_solve_gives_and_an_average_is_its_sum_by_hand(line):
    found = rows(block(SPOT), FLOPS, line)
    counts, at_start = [], []
    for (flop, row), weight in zip(found.items(), [2, 1, 0.5], strict=True):
        here = xlodds.solve("TT+,AK", "JJ-99,AQs", flop, 40, 20, "allin", method="quick").at(line)
        oop = here.by("player").to_frame().iloc[0]
        expected = [
            weight,
            here.reach,
            oop["Equity"],
            oop["EV"],
            oop["EV"] / oop["Equity"] / here.pot,
        ]
        assert list(row.values())[:5] == pytest.approx(expected, rel=1e-5)
        if here.player:
            assert [row[each] for each in here.actions] == here.to_frame()["Frequency"].tolist()
        hands = (xlodds.read_range(SPOT[player]) for player in ("OOP", "IP"))
        cards = [[{hand[:2], hand[2:]} for hand in each] for each in hands]
        board = {flop[:2], flop[2:4], flop[4:]}
        pairs = sum(len(one | other | board) == 7 for one in cards[0] for other in cards[1])
        counts.append(weight * pairs * here.reach)
        at_start.append(weight * pairs)
    (average,) = rows(block(SPOT), FLOPS, line, "all").values()
    assert (average["Flops"], average["Weight"]) == (3, 3.5)
    assert average["Reach"] == pytest.approx(sum(counts) / sum(at_start), rel=1e-5)
    evs = [row["IP EV"] for row in found.values()]
    assert average["IP EV"] == pytest.approx(np.average(evs, weights=counts), rel=1e-5)


def test_groups_and_sorting(solved_flops):
    by_suits = rows(block(SPOT), FLOPS, "", "suits")
    assert {name: row["Flops"] for name, row in by_suits.items()} == {"Rainbow": 1, "Two-tone": 2}
    assert by_suits["Rainbow"]["OOP EV"] == pytest.approx(
        rows(block(SPOT), FLOPS)["Ks7d2c"]["OOP EV"]
    )
    evs = [row["IP EV"] for row in rows(block(SPOT), FLOPS, sort="ip ev").values()]
    assert evs == sorted(evs, reverse=True) != sorted(evs)
    assert list(rows(block(SPOT), FLOPS, sort="high card")) == ["Ks7d2c", "QsQd3s", "9h8h4c"]
    assert len(solved_flops) == 3


def test_lists_in_cells_text_and_python_agree():
    cells = [
        ["K♠", "7d", "2c", 2],
        ["9h 8h 4c", None, None, None],
        [None] * 4,
        ["QsQd3s", "0.5", "", ""],
    ]
    expected = call("SOLVEFLOPS", block(SPOT | {"Board": "not read"}), FLOPS)
    assert call("SOLVEFLOPS", block(SPOT), cells) == expected
    assert call("SOLVEFLOPS", block(SPOT), [["Flop", "Weight", "", ""], *cells]) == expected
    assert call("SOLVEFLOPS", block(SPOT), "Ks7d2c\t2\n9h 8h 4c\nQsQd3s\t0.5") == expected
    solved = pickle.loads(pickle.dumps(solve_flops([("Ks7d2c", 2), "9h8h4c", ("QsQd3s", 0.5)])))
    assert solved.at().to_frame().to_numpy()[:, : len(expected[0])].tolist() == expected
    assert solved.at("x").by("pairing").to_frame()["Flop"].tolist() == ["Unpaired", "Paired"]


def test_a_stopped_run_goes_on_where_it_was_and_a_longer_list_reuses_flops(solved_flops):
    def stop(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with progress.watched_by(stop), pytest.raises(KeyboardInterrupt):
        solve_flops(FLOPS, threads=1)
    jobs._jobs.clear()
    solve_flops(f"AsAd2h, {FLOPS}", threads=1)
    assert len(solved_flops) == len(set(solved_flops)) == 4


def test_a_flop_on_which_the_ranges_cannot_meet_is_blank_and_counts_for_nothing():
    spot = block(SPOT | {"OOP": "AsAh"})
    found = rows(spot, "As7d2c, 9h8h4c")
    assert set(found["As7d2c"].values()) == {1, None}
    average = rows(spot, "As7d2c, 9h8h4c", "", "all")["All flops"]
    assert (average["Flops"], average["OOP EV"]) == pytest.approx((1, found["9h8h4c"]["OOP EV"]))


def test_a_lock_holds_on_the_flops_where_it_has_hands():
    lock = ["", "top pair", "check", 1]
    locked, free = (rows(spot, "Ks7d2c, 8h7h4c") for spot in (block(SPOT, lock), block(SPOT)))
    alone = call("SOLVE", block(SPOT | {"Board": "Ks7d2c", "Method": "quick"}, lock))
    assert locked["Ks7d2c"]["check"] == alone[0][1] != free["Ks7d2c"]["check"]
    assert locked["8h7h4c"] == free["8h7h4c"]


@pytest.mark.parametrize(
    ("spot", "arguments", "cause"),
    [
        (block(SPOT), ["Ks7d2c, 2c7dKs"], "2c7dKs is given twice"),
        (block(SPOT), ["Ks7d2c4h"], '"Ks7d2c4h" is not a flop'),
        (block(SPOT), ["KsKs2c"], "Ks"),
        (block(SPOT), ["Ks7d2c:0"], "a weight above 0"),
        (block(SPOT), [30], "25, 50 or 100"),
        (block(SPOT), [", ".join(["Ks7d2c"] * 2001)], "the limit is 2,000"),
        (block(SPOT), [[["Ks7d2c"], [2]]], "to the right of its flop"),
        (block(SPOT), [25, "bet 33%"], "is not in the tree"),
        (block(SPOT), [25, "x x 2c"], "must stay on the flop"),
        (block(SPOT), [25, "", "colour"], "is not a texture"),
        (block(SPOT), [25, "", "", "", "fold"], "is not a column to sort by"),
        (block(SPOT | {"OOP": "AhKh,QQ"}), ["all"], "names suits"),
        (block(SPOT, ["x x 2c", "", "check", 1]), [25], "names suits"),
        (block(SPOT, ["", "72o", "check", 1]), [25], 'has no hand in "72o"'),
        (block(SPOT | {"OOP": "AsAh"}), ["As7d2c"], "cannot meet on any"),
    ],
)
def test_mistakes_are_refused_before_any_solve(spot, arguments, cause, solved_flops):
    assert cause in failure("SOLVEFLOPS", spot, *arguments)
    assert not solved_flops


@pytest.mark.slow
def test_a_cluster_gives_the_same_bits_and_survives_a_killed_worker(tmp_path):
    flops = [flop for flop, _ in xlodds.flop_subset(25)[:8]]
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}

    def keep_solves_apart():
        cache.cache_root = lambda: tmp_path / "workers"

    with LocalCluster(dashboard_address=None, **options) as cluster, Client(cluster) as client:
        client.register_worker_callbacks(keep_solves_apart)
        workers = list(client.run(os.getpid).values())

        def kill_one(done, total):
            if done == 1:
                os.kill(workers[0], signal.SIGKILL)

        with progress.watched_by(kill_one):
            spread = solve_flops(flops, executor=client.get_executor())
    assert spread.at("x").to_frame().equals(solve_flops(flops, threads=1).at("x").to_frame())
