import numpy as np
import pytest

import xlodds
from tests.study.formulas import failure, rows
from xlodds import progress

TABLE = '{800;"";600;700}, {50,100}'
PRIZES = '{65;35}, 5, {"BB","SB",0.5;"","",""}'


@pytest.fixture(scope="module")
def solved():
    return xlodds.push_ranges([800, None, 600, 700], [50, 100], [65, 35], 5, [(4, 3, "50%")])


@pytest.mark.slow
def test_a_row_for_each_spot_which_can_be_fed_back_to_the_chart(solved):
    header, *spots = rows(f'=PUSHRANGES({TABLE}, {PRIZES}, "header")')
    assert header == ["Seat", "Position", "Against", "Share", "Range"]
    assert [spot[:3] for spot in spots] == [
        [1, "BTN", None],
        [3, "SB", None],
        [3, "SB", "BTN"],
        [4, "BB", "BTN"],
        [4, "BB", "SB"],
        [4, "BB", "BTN,SB"],
    ]
    assert spots[4][4] == str(xlodds.read_range("50%"))
    with progress.watched_by(pytest.fail):  # the charts share the solve above
        for seat, _, against, share, hands in spots:
            all_in = against or ""
            chart = rows(f'=PUSHCHART({TABLE}, {seat}, "{all_in}", {PRIZES})')
            assert chart == solved.chart(seat, against).frequency.tolist()
            assert np.array(chart) == pytest.approx(xlodds.read_range(hands).grid())
            assert share == pytest.approx(xlodds.combos(hands) / 1326)


def test_a_chart_may_have_headings_and_the_button_may_be_bu(solved):
    header, *chart = rows(f'=PUSHCHART({TABLE}, "SB", "bu", {PRIZES}, "gain header")')
    assert header == ["Gain", *"AKQJT98765432"]
    assert [row[0] for row in chart] == header[1:]
    assert [row[1:] for row in chart] == solved.chart("SB", "BTN").gain.tolist()
    assert rows(f'=PUSHCHART({TABLE}, "BU", , {PRIZES}, "Header")')[1][:2] == ["A", 1]


def test_values_stand_beside_their_seats(solved):
    found = rows(f'=PUSHRANGES({TABLE}, {PRIZES}, "Value")')
    assert found[1] == [None] * 3
    del found[1]
    assert [row[0] for row in found] == pytest.approx(xlodds.icm([8, 6, 7], [65, 35]).equity)
    assert found == [[v.before, v.after, v.deviation] for v in solved.values if v]
    titles = rows(f'=PUSHRANGES({TABLE}, {PRIZES}, "value all header")')[0]
    assert titles == ["Before", "After", "Deviation", "Seat", "Position", "StdErr"]


def test_gains_are_blank_only_where_there_is_nothing_to_judge(solved):
    for show in "gain", "stderr":
        chart = rows(f'=PUSHCHART({TABLE}, "bb", {{1,3}}, {PRIZES}, "{show}")')
        assert chart == getattr(solved.chart(4, [1, 3]), show).tolist()
        assert rows(f'=PUSHCHART({TABLE}, "BB", "", {PRIZES}, "{show}")') == [[None] * 13] * 13
    assert rows(f'=PUSHCHART({TABLE}, "BB", "", {PRIZES})') == [[0] * 13] * 13


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("=PUSHRANGES({2,2,2,2,2,2,2,2,2,2}, {1,2})", "#NUM! 10 players are too many"),
        ("=PUSHRANGES({9,-9}, {1,2})", "#NUM! seat 2: the stack must be from 0"),
        ('=PUSHRANGES({9,9}, {1,2}, "", "", {"SB","AA"})', "#VALUE! fixed: Give three columns"),
        ('=PUSHRANGES({9,9}, {1,2}, "", "", {"SB","","AX1"})', "#VALUE! fixed row 1: "),
        ('=PUSHRANGES({9,9}, {1,2}, "", "", "", "chart")', '#VALUE! "chart" is not a column'),
        ('=PUSHCHART({9,9,9}, {1,2}, "SB", "BB")', "#VALUE! SB (seat 2) acts before BB (seat 3)"),
        ('=PUSHCHART({9,9,9}, {1,2}, "")', "#VALUE! seat must name one seat"),
    ],
)
def test_mistakes_are_refused_before_any_work(formula, message):
    with progress.watched_by(pytest.fail):
        assert failure(formula).startswith(message)
