from collections import Counter
from pathlib import Path

import openpyxl
import pytest

from benchmarks.dealt_hands import dealt_hands
from tests.histories.fitting import assert_fits
from tests.histories.writing import records, stars
from xlodds.histories.leaks import find_leaks
from xlodds.histories.pools import Place, Pool, pools_of
from xlodds.histories.statistics import counts_of
from xlodds.histories.totals import results_of


@pytest.fixture
def leaks(read):
    def leaks(count, seed, timidity=0):
        deals = dealt_hands(count, seed, all_in_chance=0, timidity=timidity)
        hands, _ = read("".join(deal.text for deal in deals))
        return find_leaks(pools_of(results_of(hands))).leaks

    return leaks


@pytest.mark.slow
def test_folding_to_cbets_far_too_often_comes_first(leaks):
    first, *_ = leaks(4000, seed=1, timidity=0.9)
    assert first.comparison[:3] == ("NL Hold'em, cash", "fold_to_cbet", None)
    assert first.low < 0.9 * 0.45 < first.high  # the others fold 55% of the time
    assert first.sentence.startswith("You fold to a c-bet 9")


@pytest.mark.slow
def test_where_all_play_alike_nothing_is_listed(leaks):
    """The rate for each seed is under 1%, so a false alarm here has a chance under 0.1%."""
    assert sum(bool(leaks(500, seed)) for seed in range(20)) <= 2


def pool(hero, others, keys=("open",)):
    """From each position's times and chances, which are the same for each key."""
    counted = (
        Counter(
            {
                Place(position, 6): sum(counts_of(key, *pair) for key in keys)
                for position, pair in side.items()
            }
        )
        for side in (hero, others)
    )
    return Pool("nl-holdem", "cash", [], *counted)


def test_a_different_mix_of_positions_is_no_leak():
    """Simpson's paradox: in all, the hero opens 47% and the others 13%."""
    hero = {"UTG": (100, 1000), "BTN": (5000, 10_000)}
    others = {"UTG": (1000, 10_000), "BTN": (500, 1000)}
    assert find_leaks([pool(hero, others)]) == ([], 3)


def test_a_position_is_listed_only_if_it_adds_to_the_whole():
    others = dict.fromkeys(["UTG", "CO", "BTN"], (3000, 10_000))

    def listed(*times):
        hero = {position: (count, 2000) for position, count in zip(others, times, strict=True)}
        return [leak.comparison.position for leak in find_leaks([pool(hero, others)]).leaks]

    assert listed(800, 800, 800) == [None]
    assert listed(600, 600, 200) == ["BTN"]
    assert listed(600, 470, 100) == ["BTN", "CO"]
    assert listed(400, 400, 50) == ["BTN", None]


def listed_keys(*pools):
    return [leak.comparison[1:3] for leak in find_leaks(pools).leaks]


@pytest.mark.parametrize(("cutoff", "where"), [(600, "BTN"), (200, None)])
def test_opening_too_little_is_one_leak_under_all_its_names(cutoff, where):
    hero = {"CO": (cutoff, 2000), "BTN": (200, 2000)}
    others = dict.fromkeys(hero, (3000, 10_000))
    assert listed_keys(pool(hero, others, ["vpip", "pfr", "open", "steal"])) == [("open", where)]


def test_calling_too_much_is_listed_beside_opening_too_much():
    mixed = pool({"CO": (800, 2000)}, {"CO": (3000, 10_000)})
    mixed.hero[Place("CO", 6)] += counts_of("vpip", 2400, 4000)
    mixed.others[Place("CO", 6)] += counts_of("vpip", 6000, 20_000)
    assert listed_keys(mixed) == [("vpip", None), ("open", None)]


@pytest.mark.parametrize(("times", "expected"), [(700, []), (780, [("open", None)])])
def test_a_gap_that_may_be_next_to_nothing_is_not_listed(times, expected):
    """Gaps of 5 and 9 points, with a margin of about 4.7."""
    assert listed_keys(pool({"CO": (times, 2000)}, {"CO": (180, 600)})) == expected


@pytest.mark.parametrize(
    ("habit", "named"),
    [("folds", ["7  BTN AhAd", "5  BTN KhKd", "9  BTN QhQd"]), ("raises", ["6  BTN 7h2d"])],
)
def test_a_leak_names_the_hands_that_show_it_best(run, habit, named):
    """Ann always does the one thing on the button, but for hand 1, and Bob the other."""
    dealt = {1: "As Ac", 5: "Kh Kd", 6: "7h 2d", 7: "Ah Ad", 9: "Qh Qd"}
    texts = []
    for number in range(60):
        first, second = ("Ann", "Bob") if number < 30 else ("Bob", "Ann")
        play = f"{first}: raises $2 to $4 / {second}: folds / {first} collected $4 from pot"
        if (habit == "folds") == (first == "Ann" and number != 1):
            play = f"{first}: folds / {second} collected $2 from pot"
        play = f"Dealt to Ann [{dealt.get(number, 'Jh 9d')}] / {play}"
        texts.append(stars({first: 9, second: 9}, play, number=number))
    Path("t.txt").write_text("".join(texts))
    run("t.txt")
    sheet = openpyxl.load_workbook("results.xlsx")["Leaks"]
    [leak] = records(sheet, "Game")
    assert leak["Statistic"] == "Open"
    assert leak["Hands that show it"].splitlines()[: len(named)] == named
    assert_fits(sheet)


def test_the_interval_is_the_textbooks_in_a_large_sample():
    [leak], comparisons = find_leaks([pool({"CO": (4000, 10_000)}, {"CO": (15_000, 50_000)})])
    margin = 2.241 * (0.4 * 0.6 / 10_000 + 0.3 * 0.7 / 50_000) ** 0.5  # z for 5% shared by two
    assert comparisons == 2
    assert (leak.low, leak.high) == pytest.approx((0.1 - margin, 0.1 + margin), abs=2e-4)
