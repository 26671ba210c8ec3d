import math
import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlodds
from tests import oracle
from tests.study.formulas import column, failure, rows, value
from xlodds import Range, read_range
from xlodds.poker.cards import cards_text
from xlodds.poker.range_writer import STYLES
from xlodds.sheet import FUNCTIONS
from xlodds.study.hand_classes import DRAWS, MADE_HANDS


def weighted_range(seed):
    source = np.random.default_rng(seed)
    return Range(source.random(1326) * (source.random(1326) < source.random()))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ('=INRANGE("Kh Ah", "QQ+,AKs:0.25")', 0.25),
        ('=INRANGE({"Ah","Kd"}, "QQ+,AKs")', 0),
        ('=INRANGE("AK", "AKs,AKo:0.5")', 10 / 16),
        ('=RANGEDIFF("QQ+:0.5", "KK,AA:0.25")', "QQ:0.5,AA:0.375"),
        ('=RANGEDIFF("AA", "random")', "none"),
        ('=RANGEBOTH("QQ+:0.5", "KK,AA:0.25")', "KK:0.5,AA:0.125"),
        ('=RANGEBOTH("AA", "KK")', "none"),
        ('=RANGEBOTH("QQ+:0.5", "KK,AA:0.25", "min")', "KK:0.5,AA:0.25"),
        ('=RANGEDIFF("QQ+:0.5", "KK,AA:0.25", "Subtract")', "QQ:0.5,AA:0.25"),
        ('=RANGEJOIN({"AA,KK:0.5";"";"AA:0.5,KK:0.25"})', "AA,KK:0.75"),
        ('=RANGETOP("AA,AKs,72o:0.5", 0.5, "JJ")', "AA,AKs:0.5"),
        ('=RANGETOP("AA,99,QQ", "30%", "KQ", "Ks9h4c2s2d")', "AA:0.5,9s9d:0.5,9s9c:0.5,9d9c:0.5"),
        ('=RANGETOP("AA", 0, "KK")', "none"),
        ('=RANGETEXT(RANGEFILTER("AA,99:0.5,AK","Kh9h4c","top pair+"),,"Kh9h4c")', "AA,AK,99:0.5"),
        ('=RANGETEXT("AsKs,AhKh,KK", , "Kh9h4c")', "KK,AsKs"),
        ('=INDEX(RANGEGRID("AKs,AhKd"), 1, 2)', 1),
        ('=INDEX(RANGEGRID("AKs,AhKd"), 2, 1)', 1 / 12),
        ('=RANGETEXT(RANGEGRID("77+,AQo:0.5"))', "77+,AQo:0.5"),
    ],
)
def test_range_algebra_by_hand(formula, expected):
    assert value(formula) == expected


def test_hits_counted_by_hand():
    hits = rows('=RANGEHITS("KK,QQ:0.5,AK,QJs", "Ks9h4h", "Ac")')
    assert [name for name, *_ in hits] == [*MADE_HANDS, *DRAWS]
    assert {name: combos for name, combos, _ in hits if combos} == {
        "Set": 3,
        "Top pair": 9,
        "Middle pair": 3,
        "No made hand": 4,
        "Flush draw": 2,
        "Gutshot": 4,
        "Combo draw": 1,
        "Backdoor flush": 2 + 1.5 + 4 + 1,  # KhKx twice, Qh in QQ, one heart in AK, QsJs
    }
    assert all(share == combos / 19 for _, combos, share in hits)


@pytest.mark.slow
@settings(max_examples=15)
@given(st.integers(1, 999), st.lists(st.integers(0, 51), min_size=3, max_size=5, unique=True))
def test_made_hands_part_a_range_and_the_filter_agrees(seed, board):
    hands = Range.union([weighted_range(seed), read_range("22+")])
    hits = xlodds.range_hits(hands, board)
    assert math.fsum(hits.share[name] for name in MADE_HANDS) == pytest.approx(1)
    for name, combos in hits.combos.items():
        assert xlodds.combos(xlodds.range_filter(hands, board, name)) == pytest.approx(combos)


@pytest.mark.parametrize(
    ("classes", "kept"),
    [
        ("top pair", "AhKh,KdQd"),
        ("top pair+", "9c9d,AcAd,AhKh,KdQd"),
        ("Top Pairs or better", "9c9d,AcAd,AhKh,KdQd"),
        ("trips+", "9c9d"),
        ("top pair+, flush draw:0.5", "9c9d,AcAd,AhKh,KdQd,QhJh:0.25"),
        ("flush draw: 50%; top-pair", "AhKh,KdQd,QhJh:0.25"),
        ("top pair & flush draw", "AhKh"),
        ("middle pair & gutshot or sets", "9c9d"),
        ("top pair+:0.5, set", "9c9d,AcAd:0.5,AhKh:0.5,KdQd:0.5"),
        ("top pair & flush draw, top pair:0.5", "AhKh,KdQd:0.5"),
        ("pair", "AcAd,AhKh,KdQd,TcTd"),
        ("gutshot+", "AhKh,QhJh:0.5,JcTc"),
        ("OESD+", "AhKh,QhJh:0.5"),
        ("full houses\nquads", "none"),
        ("TPTK", "AhKh"),
        ("top pair & not TPTK", "KdQd"),
        ("tptk+", "9c9d,AcAd,AhKh"),
        ("nut flush draw+", "AhKh,QhJh:0.5"),
        ("not top pair+", "TcTd,QhJh:0.5,JcTc"),
        ("not pair & not set:0.5", "QhJh:0.25,JcTc:0.5"),
        ("bottom pair+", "9c9d,AcAd,AhKh,KdQd,TcTd"),
    ],
)
def test_filters(classes, kept):
    hands = "9c9d,AcAd,AhKh,KdQd,TcTd,QhJh:0.5,JcTc,KsKc"
    assert xlodds.range_filter(hands, "Ks9h4h", classes) == read_range(kept)


@pytest.mark.parametrize(
    ("classes", "words"),
    [
        ("top pair+ and flush draws", "a comma for either, & for both"),
        ("top pair+, set:0", '"set:0" would do nothing'),
        ("pair, top pair & gutshot:0.5", "would do nothing"),
        ("top pair, weak kicker:0", "would do nothing"),
        ("top pair+, not set", r"write top pair\+ & not set"),
        ("air+", r"drop the \+"),
    ],
)
def test_a_filter_that_may_mean_something_else_is_refused(classes, words):
    with pytest.raises(xlodds.UnreadableError, match=words):
        xlodds.range_filter("random", "Ks9h4h", classes)


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.integers(1, 999),
    st.lists(st.integers(0, 51), min_size=3, max_size=5, unique=True),
    st.sampled_from(["top pair+", "air:0.3, set", "not pair:0.5", "missed draw, NFD & overcards"]),
)
def test_a_filter_and_the_rest_split_a_range_and_join_up_again(seed, board, classes):
    whole = weighted_range(seed)
    part = xlodds.range_filter(whole, board, classes)
    rest = xlodds.range_diff(whole, part, "subtract")
    assert part.weights + rest.weights == pytest.approx(whole.weights, abs=1e-15)
    assert xlodds.range_join([part, rest]).weights == pytest.approx(whole.weights, abs=1e-15)

    ((text,),) = FUNCTIONS["RANGETEXT"](str(part), None, cards_text(board)).cells
    assert read_range(text).without(board).weights == pytest.approx(part.weights, abs=1e-6)


def test_a_range_works_like_a_set():
    hands = read_range("AA,KK:0.5")
    assert list(read_range("AKs")) == ["AsKs", "AhKh", "AdKd", "AcKc"]
    assert ["KhKd" in hands, "KK+" in hands, "QQ+" in hands] == [True, True, False]
    assert hands | "KK:0.25,QQ" == read_range("AA,KK:0.5,QQ")
    assert hands & read_range("AA:0.25,KK") == read_range("AA:0.25,KK:0.5")
    assert hands - "AA:0.25,KK" == read_range("AA:0.75")
    assert np.ones((13, 13)) - hands == read_range("random,AA:0,KK:0.5")


def test_a_13_by_13_array_is_a_range():
    grid, flop = xlodds.range_grid("QQ+,AKs:0.5"), "Ks9h4h"
    assert xlodds.combos(grid) == xlodds.combos(grid.tolist()) == 20
    assert xlodds.equity([grid, "JJ"]) == xlodds.equity(["QQ+,AKs:0.5", "JJ"])
    assert xlodds.combo_equity("JJ", grid, flop) == xlodds.combo_equity("JJ", ["QQ+,AKs:0.5"], flop)
    assert xlodds.range_join(grid) == xlodds.range_join([grid]) == read_range("QQ+,AKs:0.5")


def test_classes_may_stand_in_several_cells():
    assert value('=RANGEFILTER("AA,QQ,88", "Ks9h4h", {"overpair";"";"weak pair:0.5"})') == (
        "AA,88:0.5"
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_what_is_written_reads_back_in_every_dialect(seed):
    first, second = weighted_range(seed), weighted_range(seed + 10)
    one, other = (read_range(str(hands)).weights for hands in (first, second))
    on_board = read_range(str(first)).without([47, 30, 10]).weights
    for name, arguments, weights in [
        ("RANGEDIFF", [str(second)], one * (1 - other)),
        ("RANGEBOTH", [str(second)], one * other),
        ("RANGEFILTER", ["Ks9h4h", "no made hand+:0.333"], on_board * 0.333),
    ]:
        written = FUNCTIONS[name](str(first), *arguments).cells
        for style in STYLES:
            ((text,),) = FUNCTIONS["RANGETEXT"](written, style).cells
            assert np.abs(read_range(text).weights - weights).max() <= 1e-6


def test_a_pocket_pair_flops_exactly_three_of_a_kind():
    chances = dict(rows('=FINALHANDS("77", , , "Flop")'))
    assert chances["Three of a kind"] == pytest.approx(2112 / 19600, rel=1e-14)
    assert chances["Four of a kind"] == pytest.approx(48 / 19600, rel=1e-14)


@pytest.mark.slow
@pytest.mark.parametrize(("street", "size"), [("flop", 3), ("turn", 4), ("river", 5)])
@pytest.mark.parametrize("board", ["Ks9h4h", "Ks9h4h9c"])
def test_final_hands_against_the_oracle(board, street, size):
    hands = {("Ah", "5h"): 1, ("9d", "4d"): 0.25, ("Qc", "Jc"): 0.5}
    shown, counts = oracle.cards(board), Counter()
    for hand, weight in hands.items():
        deck = [card for card in oracle.DECK if card not in (*hand, *shown, "2h")]
        for coming in combinations(deck, max(0, size - len(shown))):
            counts[oracle.value([*hand, *shown[:size], *coming])[0]] += weight
    found = column(
        f'=FINALHANDS("{oracle.text(hands)}", "{board}", "2h", "{street}", "probability")'
    )
    assert found == pytest.approx([counts[9 - place] / counts.total() for place in range(10)])


def test_a_flush_draw_with_two_overcards_has_fifteen_outs():
    assert rows('=OUTS("AhKh", "QsQd", "2h7h9c", , "all header")') == [
        ["Outs", "Cards", "Next", "River"],
        [15, "As Ad Ac Ks Kd Kc Qh Jh Th 9h 8h 6h 5h 4h 3h", 15 / 45, 555 / 990],
    ]


@pytest.mark.parametrize(
    ("hand", "villains", "board", "dead", "cards"),
    [
        ("QsQd", ["AhKh"], "2h7h9c", "", ""),  # in front already
        ("AhKh", ["AsKd"], "2h7h9cJd", "3h4h5h6h", "Qh Jh Th 9h 8h"),  # from a tie
        ("AhKh", ["QsQd", "9s9d"], "2h7h9c", "", "Qh Jh Th 8h 6h 5h 4h 3h"),
        ("As2d", ["Ac3d"], "AhKd3cKs", "", ""),  # the best that comes is a split
    ],
)
def test_outs_by_eye(hand, villains, board, dead, cards):
    found = xlodds.outs(hand, villains, board, dead)
    assert " ".join(found.cards) == cards
    if len(board) == 8:
        assert found.next_card == found.by_river == len(cards.split()) / (44 - len(dead) / 2)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ('=INRANGE("", "AA")', "#VALUE! There is no hand"),
        ('=RANGEHITS("AA", "Ah")', "#VALUE! .*3 to 5 cards"),
        ('=RANGETOP("AA", 30, "KK")', "#NUM! share must be from 0 to 1"),
        ('=RANGEDIFF("AA", "KK", "minus")', "#VALUE! .*multiply or subtract"),
        ('=RANGEHITS("AhAs", "Ah7c2d")', "#N/A Ah is both"),
        ('=RANGEHITS("none", "Ah7c2d")', "#N/A .*no hand"),
        ('=RANGEFILTER("AA", "Ks9h4h", "top pear")', "#VALUE! .*did you mean top pair"),
        ('=RANGEFILTER("AA", "Ks9h4h", "monsters")', "#VALUE! .*choose from straight flush"),
        ('=RANGEFILTER("AA", "Ks9h4h", "set:50")', "#VALUE! .*set:50%"),
        ('=RANGEFILTER("AA", "Ks9h4h", "set:0,5")', '#VALUE! "5" is not a hand class'),
        ('=RANGEFILTER("AA", "Ks9h4h", "")', "#VALUE! No class"),
        ('=FINALHANDS("AA", , , "fourth")', "#VALUE! .*flop, turn or river"),
        ('=OUTS("AhKh", "QsQd", "2h7h9c3d4d")', "#VALUE! .*3 or 4 cards"),
        ('=OUTS("AhKh", "", "2h7h9c")', "#N/A .*two players"),
        ('=OUTS("AhKh", "AhQd", "2h7h9c")', "#N/A Ah is both"),
    ],
)
def test_refusals(formula, words):
    assert re.match(words, failure(formula))


def test_a_simulated_top_keeps_the_suits_of_a_hand_together():
    top = xlodds.range_top("AA,KK,72o", 0.375, ["15%", "30%"], trials=20_000)
    assert top == read_range("AA,KK:0.5")  # 9 of 24 combos


def test_a_filter_may_be_a_list():
    assert xlodds.range_filter("AA,KK,QQ", "Ks9h4h", ["set", "overpair"]).count == 9
