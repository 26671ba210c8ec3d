from collections import Counter

import pytest

from benchmarks.dealt_hands import dealt_hands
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
    """The rate for each seed is about 1%, at which a false alarm here has a chance of 0.1%."""
    assert sum(bool(leaks(500, seed)) for seed in range(20)) <= 2


def pool(hero, others):
    """From each position's times and chances of opening."""
    counted = (
        Counter({Place(position, 6): counts_of("open", *pair) for position, pair in side.items()})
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
    assert listed(600, 600, 200) == ["BTN", None]


def test_the_interval_is_the_textbooks_in_a_large_sample():
    [leak], comparisons = find_leaks([pool({"CO": (4000, 10_000)}, {"CO": (15_000, 50_000)})])
    margin = 2.241 * (0.4 * 0.6 / 10_000 + 0.3 * 0.7 / 50_000) ** 0.5  # z for 5% shared by two
    assert comparisons == 2
    assert (leak.low, leak.high) == pytest.approx((0.1 - margin, 0.1 + margin), abs=2e-4)
