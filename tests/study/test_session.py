import json
from random import Random

import pandas as pd
import pytest

import xlodds
from tests.study.formulas import failure, rows
from xlodds import AllIn
from xlodds.poker.cards import cards_text
from xlodds.sheet import FUNCTIONS, ErrorValue

GOOD = ["AhKh", "QsQd", "Ks9h4h", 200.0, 100.0, None]
GOOD_RESULT = pytest.approx((937 / 990, 200 * 937 / 990 - 100))


def allinev(*session):
    return FUNCTIONS["ALLINEV"](
        *([[cell] for cell in cells] for cells in zip(*session, strict=True))
    )


def test_known_hands_against_the_reference(shared_data):
    cases = map(json.loads, (shared_data / "reference-equities.jsonl").read_text().splitlines())
    known = [
        case
        for case in cases
        if not case["dead"] and all(xlodds.read_range(hand).hand for hand in case["players"])
    ]
    assert len(known) > 20
    session = xlodds.all_in_ev(
        AllIn(case["players"][0], case["players"][1:], case["board"], 90, 10) for case in known
    )
    equities = [case["equity"][0] for case in known]
    assert [row.equity for row in session.rows] == pytest.approx(equities, abs=1e-11)
    assert session.profit == pytest.approx(90 * sum(equities) - 10 * len(known))


@pytest.mark.parametrize(
    ("place", "cell", "error", "words"),
    [
        (0, "AhKx", ErrorValue.VALUE, "Kx"),
        (0, None, ErrorValue.VALUE, "two cards"),
        (0, "AhKs", ErrorValue.NA, "Ks is both"),
        (1, None, ErrorValue.NA, "No villain"),
        (1, "QQ", ErrorValue.VALUE, "QQ"),
        (1, "QsQd JsJd", ErrorValue.VALUE, "two cards"),
        (2, ErrorValue.REF, ErrorValue.REF, "#REF!"),
        (3, None, ErrorValue.VALUE, "pot is blank"),
        (3, "lots", ErrorValue.VALUE, "not a number"),
        (3, 50.0, ErrorValue.NUM, "includes what hero invested"),
        (4, -1.0, ErrorValue.NUM, "invested must"),
        (5, 1.0, ErrorValue.NUM, "not streets"),
        (5, 2.0, ErrorValue.NUM, "not streets"),
        (5, 4.0, ErrorValue.NUM, "board_cards must"),
    ],
)
def test_a_bad_row_spoils_only_itself(place, cell, error, words):
    answer = allinev(GOOD, [*GOOD[:place], cell, *GOOD[place + 1 :]], [None] * 6, GOOD)
    assert list(answer.cells) == [GOOD_RESULT, (error, error), (None, None), GOOD_RESULT]
    (cause,) = answer.causes
    assert cause.startswith("row 2: ")
    assert words in cause


def test_board_cards_says_when_the_money_went_in():
    session = [["AhKh", "QsQd", "[Ks 9h 4h] [2c] [Qc]", 1.0, 0.0, n] for n in (0, 3, 4, 5, None)]
    equities = [equity for equity, _ in allinev(*session).cells]
    assert equities == pytest.approx([0.4621445, 937 / 990, 43 / 44, 0, 0], abs=1e-7)


def test_one_board_cards_serves_every_row():
    both = '{"AhKh";"QsQd"}, {"QsQd";"AhKh"}, {"Ks9h4h2cQc";"Ks9h4h2cQc"}, {1;1}, {0;0}'
    found = rows(f'=ALLINEV({both}, 3, "equity")')
    assert found == [[pytest.approx(937 / 990)], [pytest.approx(53 / 990)]]


def test_cards_may_be_spread_over_columns_and_a_row_is_always_one_hand_played():
    joined = rows('=ALLINEV("AhKh", {"QsQd","7c6c"}, "Ks9h4h", 300, 100)')
    assert joined == [pytest.approx([272.0930 / 300, 172.0930], abs=1e-4)]
    villains = '{"Qs","Qd","","7c6c"}'
    assert rows(f'=ALLINEV({{"Ah","Kh"}}, {villains}, {{"Ks","9h","4h",""}}, 300, 100)') == joined


def test_the_odd_cards_of_two_villains_do_not_make_a_hand():
    assert '"Qd" has 1' in failure('=ALLINEV("AhKh", {"","Qd","Js",""}, "", 300, 100, , "equity")')


def test_in_python_a_bad_row_is_kept_and_spoils_the_total():
    session = xlodds.all_in_ev([AllIn(*GOOD), AllIn("AhKh", "", "", 10, 5)])
    assert session.rows[0] == GOOD_RESULT
    assert "row 2: No villain" in str(session)
    with pytest.raises(xlodds.ImpossibleDealError, match="row 2"):
        _ = session.profit


THREE_WAY = '"AhKh", {"QsQd","7c7s"}'
# The set of sevens wins the main pot, and kings win the side pot.
RIVER = '"Ks 7h 4h 2c 3d"'


def test_a_short_stack_makes_a_side_pot():
    [[equity, profit]] = rows(f'=ALLINEV({THREE_WAY}, "", 240, 100, , , , {{100,40}})')
    assert (profit, equity * 240 - 100) == pytest.approx((4.05, 4.05), abs=0.005)


@pytest.mark.parametrize(
    ("pot", "bets", "won"),
    [
        (250, "{100,40}", 120),  # dead money is in the main pot
        (2240, "{100,40}", 120),  # any amount of it, once the bets are given
        (228, "{100,40}", 114),  # a rake of 5% comes from both pots
        (240, "{500,40}", 120),  # a deep stack risks only what hero matched
        (240, "{40,100}", 0),
    ],
)
def test_what_hero_wins_of_a_side_pot(pot, bets, won):
    found = rows(f'=ALLINEV({THREE_WAY}, {RIVER}, {pot}, 100, , "profit", , {bets})')
    assert found == [[pytest.approx(won - 100)]]


@pytest.mark.parametrize(
    ("villains", "pot", "bets", "words"),
    [
        ('{"QsQd","7c7s"}', 240, '""', "say what each villain put in"),
        ('{"QsQd","7c7s"}', 290, '""', "say what each villain put in"),
        ('"QsQd"', 140, '""', "say what each villain put in"),
        ('"QsQd"', 2000, '""', "over 10 bets of 100"),
        ('{"QsQd","7c7s"}', 240, "{100,100}", "add up to 300"),
        ('{"QsQd","7c7s"}', 240, "{40,0}", "one bet for each villain"),
        ('"QsQd"', 140, "40", "Only 40 of hero's 100"),
        ('{"QsQd","7c7s"}', 700, "{300,300}", "cannot win 400"),
        ('{"QsQd","7c7s"}', 240, "{100,-40}", "bet must be from 0"),
    ],
)
def test_a_pot_that_does_not_add_up_is_refused(villains, pot, bets, words):
    assert words in failure(f'=ALLINEV("AhKh", {villains}, "", {pot}, 100, , "profit", , {bets})')


@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("plo4-hilo", 4)])
def test_side_pots_agree_with_paying_out_every_finishing_order(game, size):
    chance = Random(1)
    for _ in range(20):
        deck, seats = chance.sample(range(52), 52), chance.randint(3, 5)
        hands = [cards_text(deck[seat * size :][:size]) for seat in range(seats)]
        board, dead_money = cards_text(deck[-3:]), chance.choice([0, 7])
        bets = [100, 100, *(chance.choice([10, 40, 100]) for _ in hands[2:])]
        row = AllIn(hands[0], hands[1:], board, sum(bets) + dead_money, 100, None, bets[1:])
        paid = xlodds.all_in_payouts(board, hands, bets, dead_money, game=game)
        assert xlodds.all_in_ev([row], game).profit == pytest.approx(paid.net[0])


def test_a_frame_may_give_bets_on_some_rows_and_no_board_cards():
    row = {"hero": "AhKh", "villains": "QsQd", "board": "Ks7h4h2c3d", "pot": 200, "invested": 100}
    short = row | {"villains": ["QsQd", "7c7s"], "pot": 240, "villain_bets": [100, 40]}
    assert [each.profit for each in xlodds.all_in_ev(pd.DataFrame([row, short])).rows] == [100, 20]
