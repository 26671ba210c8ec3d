"""Prizes and stacks as a lobby gives them."""

import datetime
import random

import pandas as pd
import pytest

import xlodds
from tests.study.formulas import failure, rows
from xlodds import LimitError, OddsError, UnreadableError
from xlodds.cli.histories import _read_prizes
from xlodds.poker.amounts import read_amount
from xlodds.poker.prizes import prizes_text, read_prizes
from xlodds.poker.stacks import read_stacks

SIX_PAID = (1500, 900, 600, 250, 250, 250)


@pytest.mark.parametrize(
    "prizes",
    [
        [1500, "900", "$600", 250, 250, "0.25k", None, ""],
        [[1500, 900, 600, 250, 250, 250]],
        [[None, prize] for prize in SIX_PAID],
        [(1, 1500), (2.0, 900), ("3", 600), ("4-6", 250), (None, None)],
        [
            ("Place", "Prize"),
            ("1st", "$1,500.00"),
            ("2ND", 900),
            ("3.", 600),
            ("4th – 6th", "250 €"),
        ],
        [("4 to 6", 250), ("#3", 600), ("2nd place", 900), ("1st", "1.5k")],
        pd.DataFrame({"Place": ["1", "2", "3", "4-6"], "Prize": [1500, 900, 600, 250]}),
        ["1st 1,500", "2 900", "3rd\t600", "4-6 250"],
        "1st\t$1,500\n2nd\t$900\n3rd\t$600\n4th - 6th\t$250\n",
        "1st - $1,500, 2nd - $900, 3rd - $600, 4th-6th - $250",
        "1:1.5k,2:900,3:600,4-6:250",
        "1st 1500 2nd 900 3rd 600 4th-6th 250",
        "1,500, 900, 600, 250, 250, 250",
        ["$ 1500; 900 €; 600/250 250, 250", None],
        "1500,900,600,250,250,250",
        [["1st", 1500, 2, 900, "3rd", "$600", "4-6", 250, None]],
        "$ 1500 $ 900 $ 600 $ 250 $ 250 $ 250",
    ],
)
def test_every_layout_gives_the_same_prizes(prizes):
    assert read_prizes(prizes) == SIX_PAID


@pytest.mark.parametrize(
    ("prizes", "expected"),
    [
        ([[65, 35]], (65, 35)),
        ([[1, 0.5]], (1, 0.5)),
        ([["1-3", 215]], (215, 215, 215)),
        ("50%, 30%", (0.5, 0.3)),
        (["1,500", None], (1500,)),
        (100, (100,)),
        ("50,30", (50, 30)),
        ("50 £", (50,)),
        ("¥ 50", (50,)),
        ("50 ₹; 30 ₹", (50, 30)),
        ("1st 50 ¥; 2nd 30 ¥", (50, 30)),
        (["50%", 0.3], (0.5, 0.3)),
        ([None, " "], ()),
    ],
)
def test_short_lists(prizes, expected):
    assert read_prizes(prizes) == expected


@pytest.mark.parametrize(
    ("prizes", "message"),
    [
        ([(1, 50), (2, 30), ("5-6", 10)], "gap: no prize is given for 3rd–4th"),
        ([(2, 50), (3, 30)], "gap: no prize is given for 1st"),
        ([(1, 50), ("2-4", 30), ("4-6", 10)], "overlap: two prizes are given for 4th"),
        ([("1-3", 50), (46118.0, 30)], '"46118" is a date'),
        ([("1-3", 50), (datetime.datetime(2026, 4, 6), 30)], "is a date"),
        ([("1-3", 50), ("06-Apr", 30)], "is a date"),
        ([("1-3", 50), ("4/6/2026", 30)], "is a date"),
        ([(1, 50), (None, 30)], '"30" has no place beside it'),
        ([(1, 50), ("2-3", None)], "no prize beside 2nd–3rd"),
        ([(1, 50), ("3-2", 30)], "not a place or a band"),
        ([(1, 50), ("2-4", 90)], "2nd–4th is paid more than 1st"),
        ([(1, 50), ("2-999999999", 1)], "places are too many"),
        ([(500, 1), (300, 2)], "gap"),
        ([(1, 50, 5), (2, 30, 3)], "2 rows and 3 columns"),
        ([[1, 100]], "may be a place and its prize, or two prizes"),
        (["1st", 500, "2nd"], '"1st" is not a place and its prize'),
        (["1st", None, "2nd", 300], "no prize beside 1st"),
        ([1, 2, 3], "Place 2 pays more than place 1"),
        ([[1, 500, 2, 300]], "Place 2 pays more than place 1"),
        ([500, None, 200], "place 2, which is blank"),
        ("1st 500, 2nd-3rd 25%", "Some are shares and some are amounts"),
        (["$0.90", "25%"], "Some are shares and some are amounts"),
        ("€22,15; €13,10", "decimal comma"),
        ("54,50 €; 32,20 €", "decimal comma"),
        ("45,30 €", "decimal comma"),
        ("22,15; 13,10", "decimal comma"),
        ("1st 500, 300, 200", "is not a place and its prize"),
        ("500,300", "may be a list or one number"),
        ("1,500,900", "may be a list or one number"),
        ("1,000,600", "may be a list or one number"),
        ("1 500; 2 300", "from first place down"),
        ("10 000", "from first place down"),
        ("2.500; 1.500", "could be 2.5 or 2500"),
        ([50, "2bb"], "prize 2 cannot be in big blinds"),
    ],
)
def test_prizes_that_are_wrong_or_read_two_ways_are_refused(prizes, message):
    with pytest.raises(OddsError, match=message):
        read_prizes(prizes)


def test_prizes_read_back_from_their_text():
    rng = random.Random(1)
    for _ in range(200):
        amounts = sorted(rng.randint(100, 10 ** rng.randint(3, 9)) / 100 for _ in range(9))
        prizes = tuple(prize for prize in amounts[::-1] for _ in range(rng.choice([1, 1, 3, 50])))
        assert read_prizes(prizes_text(prizes)) == prizes


def test_bands_pay_every_place_in_them():
    bands = '{"1st",100;"2nd-3rd",40;"4-27",10}'
    each = (100 + 2 * 40 + 24 * 10) / 27
    assert rows(f'=ICM("27 x 6.2k", {bands})') == [[pytest.approx(each)]] * 27
    assert rows(f'=ALLINICM("", {{"AA";"AA"}}, "27x1M", {bands})')[2][0] == pytest.approx(
        each, 0.01
    )
    assert failure("=ICM({1;2}, {1,50;46118,30})").startswith('#VALUE! prizes: "46118" is a date')


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        *{"6.2k": 6200, "1.2M": 1_200_000, "t2,000": 2000, "T$1,250 K": 1_250_000}.items(),
        *{"1.005m": 1_005_000, "2.2bb": 880, "25 BBs": 10_000, ".5bb": 200, "$5.50": 5.5}.items(),
    ],
)
def test_amounts(text, amount):
    assert read_amount("stack", text, 400) == amount


@pytest.mark.parametrize("text", ["6,2k", "0,500k", "k", "1kk", "t", "2.500", "-5k", "1e400", True])
def test_text_that_is_no_amount_is_refused(text):
    with pytest.raises((UnreadableError, LimitError), match=r"^stack"):
        read_amount("stack", text, 400)


def test_stacks_and_others():
    assert read_stacks(["12,500", " ", "t900", 0]) == ([12_500, None, 900, 0], ())
    assert read_stacks(["90k"], "2 x 25 bb, t2,500; 2×1.2M,6.2k,900", 400)[1] == (
        10_000,
        10_000,
        2500,
        1_200_000,
        1_200_000,
        6200,
        900,
    )
    assert read_stacks([9], ["12,500", "2x5"])[1] == (12_500, 5, 5)
    with pytest.raises(UnreadableError, match="may be a list or one number"):
        read_stacks([9], ["100,200", None])
    with pytest.raises(UnreadableError, match="cannot be in big blinds here"):
        xlodds.icm(["25bb", "10bb"], [1])


@pytest.mark.parametrize(
    ("stacks", "others"), [(["1.2M", 850, "2.1M"], None), ([850, 600], "2.1M"), (["90k"], "9x850")]
)
def test_a_stack_that_has_lost_its_unit_is_refused(stacks, others):
    with pytest.raises(UnreadableError, match="850 has no unit"):
        xlodds.icm(stacks, [50, 30], others)


@pytest.mark.parametrize("line", ["{}\t{}", "{}. ${}", "#{} {}"])
def test_numbered_lines_pasted_as_one_text(line):
    text = "\n".join(line.format(*row) for row in [(1, "1,500"), (2, 300), (3, 200)])
    assert read_prizes(text) == (1500, 300, 200)


@pytest.mark.parametrize("typed", ["45,30€", "22,15;13,10", "45,30 €", "1st 500, 2nd-3rd 25%"])
def test_the_command_line_refuses_doubtful_prizes_too(typed):
    with pytest.raises(UnreadableError, match=r"decimal comma|Some are shares"):
        _read_prizes(typed)
