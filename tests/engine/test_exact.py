import json
import random
from itertools import product

import numpy as np
import pytest

import xlodds
from benchmarks.rows import CALL, FLOP, OPEN, ROWS, TIGHT
from tests import oracle
from tests.engine.tables import random_table
from xlodds.engine.exact import enumeration, sweep
from xlodds.engine.kernels.tally import pot_shares
from xlodds.engine.table import Table
from xlodds.poker.hands import COMBO_CARDS


def assert_same(odds, expected):
    np.testing.assert_allclose([odds.equity, odds.win, odds.tie], expected, atol=1e-10, rtol=0)
    assert np.add(odds.win, odds.tie) + odds.loss == pytest.approx(1, abs=1e-12)
    assert odds.exact


@pytest.mark.slow
def test_reference_equities(shared_data):
    lines = (shared_data / "reference-equities.jsonl").read_text().splitlines()
    assert len(lines) == 126
    for row in map(json.loads, lines):
        odds = xlodds.equity(row["players"], row["board"], row["dead"], method="exact")
        assert_same(odds, [row["equity"], *np.divide([row["wins"], row["ties"]], row["deals"])])


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("board_size", range(6))
@pytest.mark.parametrize("seed", range(3))
def test_each_method_agrees_with_the_oracle_on_weighted_ranges(seed, board_size, seats):
    ranges, board, dead = random_table(seed, seats, board_size, 4 if board_size > 3 else 3)
    players, expected = list(map(oracle.text, ranges)), oracle.odds(ranges, board, dead)
    if expected is None:
        with pytest.raises(xlodds.ImpossibleDealError):
            xlodds.equity(players, board, dead)
        return
    assert_same(xlodds.equity(players, board, dead, method="exact"), expected)
    for method in [enumeration, sweep] if seats < 4 else []:
        counts = method.count(Table.read(players, board, dead), 1)
        assert counts, "the method declined"
        shares = pot_shares(counts.tally) / counts.tally[:, 0]
        assert shares == pytest.approx(expected[0], abs=1e-10)


@pytest.mark.parametrize(
    "board", ["Ks9h4d", "Ks9h4h", "Kh9h4h", "9c9h4h", "Kh9h4h2h", "Th9h8h7h6h", "5h4h"]
)
def test_sweeping_boards_in_groups_agrees_with_listing_every_deal(board):
    players = ["AK,AhTh:0.3,99,44:0.6,7h6h,QJs", "KK,A9s:0.2,3h2h,AhQd,Ac5d:0.7,JhTs"]
    table = Table.read(players, board, "2c" if "9c" in board else "")
    swept, listed = sweep.count(table, 1), enumeration.count(table, 1)
    assert swept.tally == pytest.approx(listed.tally, rel=1e-12)


def test_a_group_of_boards_with_too_many_flushes_is_split():
    """On each of these boards of one suit, every combo makes a flush."""
    boards = 4 * np.array([[0, 2, 5, 9, 11]]) + np.arange(4)[:, None]
    holdings = sweep.holdings_of(np.ones((2, 1326)))
    together = sweep.sweep_boards(holdings, boards, np.ones(4))[1][0]
    alone = sweep.sweep_boards(holdings, boards[:1], np.ones(1))[1][0]
    assert alone[0, 0] == 1081 * 990
    assert (together == alone).all()


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(7, 24))
def test_many_known_hands_agree_with_the_oracle(seats):
    deck = random.Random(seats).sample(oracle.DECK, 52)
    hands = [tuple(deck[2 * seat : 2 * seat + 2]) for seat in range(seats)]
    rest = deck[2 * seats :]
    board, dead = rest[: seats % 4], rest[seats % 4 + 9 :]
    expected = oracle.odds([{hand: 1} for hand in hands], board, dead)
    assert_same(xlodds.equity(hands, board, dead), expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["AK:0.3,QQ,7h6h", "JJ+,AhQh:0.5"], "", ""),
        (["AK:0.3,QQ,7h6h", "JJ+,AhQh:0.5"], "", "2c"),
        (["AhKh", "TT+", "76s,AK:0.25"], "", ""),
        ([OPEN, CALL + ",5h5d:0.4", TIGHT], FLOP, "Ad"),
        (["AhKh", "TT+", "76s,AK:0.25", "KQ", "55"], "Kd5c2h", ""),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_permuting_seats_or_suits_only_permutes_the_answer(players, board, dead, seed):
    shuffler = random.Random(seed)
    order = shuffler.sample(range(len(players)), len(players))
    suits = str.maketrans("cdhs", "".join(shuffler.sample("cdhs", 4)))
    renamed = [xlodds.range_text(players[seat], "wizard").translate(suits) for seat in order]
    odds = xlodds.equity(players, board, dead, method="exact")
    moved = xlodds.equity(renamed, board.translate(suits), dead.translate(suits), method="exact")
    assert_same(moved, np.array([odds.equity, odds.win, odds.tie])[:, order])


@pytest.mark.slow
@pytest.mark.parametrize("tiny", [1e-3, 1e-6, 1e-9, 1e-15])
def test_tiny_weights_are_not_lost_to_rounding(tiny):
    """Only two seats can hold aces, so every deal needs one of the tiny weights."""
    aces = {("A" + a, "A" + b): 1 for a, b in ["cd", "ch", "cs", "dh", "ds", "hs"]}
    ranges = [aces | {("7" + s, "2" + s): tiny * n for s in "cdhs"} for n in (1, 2, 3)]
    board = oracle.cards("7dKs9h4h")
    table = Table.read(map(oracle.text, ranges), board)
    expected = oracle.odds(ranges, board)
    assert_same(xlodds.equity(table.given, board), expected)
    counted = sweep.count(table, 1)
    assert (counted is None) == (tiny < 1e-5)


def test_certain_outcomes_are_exactly_zero_and_one():
    odds = xlodds.equity(["AhKh", "22+:0.3,A2+:0.7,K2+:0.11"], "QhJhTh")
    assert (odds.equity, odds.tie, odds.loss) == ((1, 0), (0, 0), (0, 1))


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        *((row.players, row.board, row.dead) for row in ROWS if not row.simulated),
        *((["random", "random"], board, "") for board in ["", "Ks9h4d", "Ks9h4h2c", "Ks9h4h2c2d"]),
        ([oracle.DECK[2 * seat : 2 * seat + 2] for seat in range(23)], "", ""),
    ],
)
def test_exact_is_the_default(players, board, dead):
    assert xlodds.equity(players, board, dead).exact


@pytest.mark.parametrize("players", [[OPEN, CALL, TIGHT], ["AK", "QQ+", "JTs", "77,88"]])
def test_threads_change_no_bit_of_an_exact_answer(players):
    answers = [xlodds.equity(players, FLOP, threads=threads) for threads in (1, 2, 8)]
    assert answers[0].exact
    assert answers[0] == answers[1] == answers[2]


def test_the_estimate_of_deals_allows_for_overlapping_ranges():
    table = Table.read(["AK", "AQs+,KQs", "QQ+", "KQ,QJs"], "Js9h4d")
    deals = product(*(COMBO_CARDS[seat.combos].tolist() for seat in table.ranges))
    possible = sum(len({card for hand in deal for card in hand}) == 8 for deal in deals)
    assert possible / 2 < enumeration.deal_count(table) < possible * 2


def test_too_much_exact_work_is_refused_with_its_size():
    with pytest.raises(xlodds.LimitError, match=r"about \de\+\d+ steps.*simulate"):
        xlodds.equity(["random"] * 6, method="exact")


@pytest.mark.parametrize("method", ["auto", "exact", "simulate"])
@pytest.mark.parametrize(
    ("players", "board", "dead", "cause"),
    [
        (["AA"] * 3, "", "", '3 seats of "AA"'),
        (["random", "AA", "KK+", "AA", "KK", "KK"], "", "", "not enough cards"),
        ([TIGHT] * 9, "", "", r'7 seats of "QQ\+,AK"'),
        (["Ax"] * 5 + ["random"], "", "", r'5 seats of "A2\+"'),
        (["AsKs,AsQs", "AsJs,AsTs"], "2c3c4c", "", "not enough cards"),
        (["AhKh", "AhQd"], "", "", "Ah is both in the hand AhKh and in the hand AhQd"),
        (["AhKh", "QQ"], "Ah2c3c", "", "Ah is both in the board and in the hand"),
        (["AhKh", "QQ"], "2c3c4c", "2c", "2c is both in the board and in the dead cards"),
        (["AhAd", "AA"], "As2c3c", "", 'No hand in "AA"'),
        (["AhAd", "none"], "", "", "holds no hand"),
        (["AhKh"], "", "", "two players"),
        (["random"] * 23, "", "2c2d", "too small"),
    ],
)
def test_impossible_tables_name_the_cause(players, board, dead, cause, method):
    with pytest.raises(xlodds.ImpossibleDealError, match=cause):
        xlodds.equity(players, board, dead, method=method)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (["random"] * 24, {}),
        (["AA", "KK"], {"trials": 10**11 + 1}),
        (["AA", "KK"], {"trials": -1}),
        (["AA", "KK"], {"trials": 1.5}),
        (["AA", "KK"], {"trials": float("nan")}),
        (["AA", "KK"], {"seed": 2**60}),
        (["AA", "KK"], {"threads": 0}),
    ],
)
def test_limits(players, options):
    with pytest.raises(xlodds.LimitError):
        xlodds.equity(players, **options)
