import random
from collections import defaultdict
from functools import cache
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest

import xlodds
from tests import oracle
from tests.study.formulas import failure, rows

HERO, VILLAIN = "QQ+,AKs:0.5,76s", "JJ:0.25,AQo,KQs"


@cache
def weights_of(text):
    pairs = (term.split(": ") for term in xlodds.range_text(text, "wizard").split(","))
    return {tuple(oracle.cards(hand)): float(weight) for hand, weight in pairs}


def flops_like(flop):
    """Every flop that differs from this one only by suits."""
    swaps = (str.maketrans("cdhs", "".join(suits)) for suits in permutations("cdhs"))
    return {frozenset(oracle.cards(flop.translate(swap))) for swap in swaps}


def deal_weight(hero, villain, flop):
    return sum(
        weight * other_weight
        for hand, weight in weights_of(hero).items()
        for other, other_weight in weights_of(villain).items()
        if len({*hand, *other, *flop}) == 4 + len(flop)
    )


@pytest.mark.slow
def test_each_row_is_the_equity_on_that_flop():
    report = xlodds.flop_report(HERO, VILLAIN)
    assert len({frozenset(flops_like(flop)) for flop in report.flops}) == 1755
    ranges = [xlodds.read_range(HERO), xlodds.read_range(VILLAIN)]
    one_by_one = [xlodds.equity(ranges, flop, threads=1).equity[0] for flop in report.flops[::4]]
    assert report.equity[::4] == pytest.approx(one_by_one, abs=1e-9)
    assert (report.chance * report.equity).sum() == pytest.approx(xlodds.equity(ranges).equity[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hero", "villain"), [(HERO, VILLAIN), ("AhKh,AsKs,QhJh:0.5,QsJs:0.5", "QQ,AhAs,AdAc")]
)
def test_a_row_is_the_average_over_the_flops_of_its_shape(hero, villain):
    report = xlodds.flop_report(hero, villain, classes="top pair+, flush draw:0.5")
    total = deal_weight(hero, villain, []) * comb(48, 3)
    for row in random.Random(0).sample(range(1755), 4):
        weights = {tuple(f): deal_weight(hero, villain, f) for f in flops_like(report.flops[row])}
        assert report.chance[row] == pytest.approx(sum(weights.values()) / total, rel=1e-9)
        won = sum(w * xlodds.equity([hero, villain], f).equity[0] for f, w in weights.items() if w)
        assert report.equity[row] == pytest.approx(won / sum(weights.values()), abs=1e-9)
        kept = (xlodds.range_filter(hero, flop, "top pair+, flush draw:0.5") for flop in weights)
        live = sum(xlodds.combos(hero, flop) for flop in weights)
        assert report.passing["Hero"][row] == pytest.approx(sum(map(xlodds.combos, kept)) / live)


def test_threads_change_no_bit():
    one, three = (xlodds.flop_report("AA,KQs", "JTs", threads=n) for n in (1, 3))
    assert np.array_equal([one.chance, one.equity], [three.chance, three.equity])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("by", "counts"),
    [
        ("pairing", {"Unpaired": 18_304, "Paired": 3744, "Trips": 52}),
        ("suits", {"Rainbow": 8788, "Two-tone": 12_168, "Monotone": 1144}),
        ("connectedness", {"Connected": 64 * 64}),  # 64 sets of three ranks fit in a straight
        ("high card", {"A high": 22_100 - comb(48, 3), "2 high": 4}),
    ],
)
def test_random_hands_meet_each_texture_as_often_as_it_comes(by, counts):
    found = {name: row for name, *row in rows(f'=FLOPREPORT("random","random","{by}")')}
    for name, count in counts.items():
        assert found[name] == pytest.approx([count / 22_100, 0.5])


@pytest.mark.slow
def test_groups_add_up_their_flops():
    sums = defaultdict(float)
    every = rows(f'=FLOPREPORT("{HERO}","{VILLAIN}",,"set","chance,equity,hero,connectedness")')
    for chance, equity, hero, group in every:
        sums[group] += chance * np.array([1, equity, hero])
    for group, chance, *means, _ in rows(
        f'=FLOPREPORT("{HERO}","{VILLAIN}","connectedness","set")'
    ):
        assert [chance, *np.multiply(means, chance)] == pytest.approx(sums[group])


@pytest.mark.slow
def test_two_textures_leave_out_the_groups_that_have_no_flop():
    """Of the 13 × 12 pairs of ranks, a pair's odd card shares a suit with it in 12 ways of 24."""
    counts = {"Unpaired, Rainbow": 286 * 24, "Unpaired, Two-tone": 286 * 36}
    counts |= {"Unpaired, Monotone": 286 * 4, "Paired, Rainbow": 156 * 12}
    counts |= {"Paired, Two-tone": 156 * 12, "Trips, Rainbow": 52}
    found = rows('=FLOPREPORT("random","random","pairing, suits")')
    assert [row[0] for row in found] == list(counts)
    assert [row[1] * 22_100 for row in found] == pytest.approx(list(counts.values()))
    for by in ['"Pairing and Suits"', '{"pairing";"suits"}', '" pairing;suits,pairing"']:
        assert rows(f'=FLOPREPORT("random","random",{by})') == found
    assert xlodds.flop_report("random", "random", ["pairing", "suits"]).flops == tuple(counts)


@pytest.mark.slow
@pytest.mark.parametrize("by", ["", "high card, suits"])
@pytest.mark.parametrize(("sort", "place"), [("chance", 1), ("Equity", 2), ("villain", 4)])
def test_sorting_keeps_each_row_whole_and_puts_blanks_last(by, sort, place):
    call = f'=FLOPREPORT("AA","AA,AKs","{by}","top pair+","all"'
    expected = sorted(rows(f"{call})"), key=lambda row: 1 if row[place] is None else -row[place])
    found = rows(f'{call},"{sort}")')
    assert sorted(found, key=str) == sorted(expected, key=str)
    assert [row[place] for row in found] == pytest.approx([row[place] for row in expected])


def test_sorting_by_a_column_that_is_not_shown_or_not_there():
    assert rows('=FLOPREPORT("AA","KK",,,"flop","equity")')[-1][0].startswith("K")
    suits = rows('=FLOPREPORT("AA","KK",,,"suits","suits")')
    assert [suits[0], suits[-1]] == [["Rainbow"], ["Monotone"]]
    assert "give `classes`" in failure('=FLOPREPORT("AA","KK",,,,"hero")')
    assert "first in `by`" in failure('=FLOPREPORT("AA","KK","pairing",,,"suits")')
    assert "choose flop, chance, equity" in failure('=FLOPREPORT("AA","KK",,,,"best")')


def test_textures_and_impossible_flops():
    header, *found = rows('=FLOPREPORT("AA","AA",,,"flop,equity,texture,header")')
    assert header == ["Flop", "Equity", "High card", "Pairing", "Suits", "Connectedness"]
    found = {flop: row for flop, *row in found}
    assert found["As5s2h"] == [None, "A high", "Unpaired", "Two-tone", "Connected"]
    assert found["KsKhJd"][1:] == ["K high", "Paired", "Rainbow", "Semi-connected"]
    assert found["Ks8s3s"][1:] == ["K high", "Unpaired", "Monotone", "Disconnected"]
    assert "not a texture" in failure('=FLOPREPORT("AA","KK","colour")')
    assert failure('=FLOPREPORT("AhAs","AhKh")').startswith("#N/A")


@pytest.mark.slow
def test_hits_on_the_average_flop():
    found = rows('=RANGEHITS("AKo","")')
    assert len(found) == 20
    assert found[9] == ["Top pair", pytest.approx(12 * 5676 / 19_600), pytest.approx(5676 / 19_600)]


@pytest.mark.slow
def test_hits_with_filters_and_dead_cards():
    hands, dead = "AhKh,9c9d:0.5", oracle.DECK[:27] + oracle.DECK[33:46]
    filters = ["top pair+, flush draw:0.5", "not pair"]
    flops = list(combinations([card for card in oracle.DECK if card not in dead], 3))
    found = xlodds.range_hits(hands, "", dead, filters).share
    for classes in filters:
        kept = sum(xlodds.combos(xlodds.range_filter(hands, flop, classes)) for flop in flops)
        assert found[classes] == pytest.approx(kept / sum(xlodds.combos(hands, f) for f in flops))
    listed = rows('=RANGEHITS("AA,AK","Ks9h4h",,,{"TPTK";"";"overpair+"})')
    assert listed == [["TPTK", 12, 2 / 3], [None] * 3, ["overpair+", 6, 1 / 3]]
