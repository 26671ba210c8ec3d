"""A table entered as a lobby shows it, and what its charts say of themselves."""

import random
from statistics import mean

import pytest

from tests.study.formulas import rows
from xlodds import LimitError, OddsError, UnreadableError, progress, push_ranges
from xlodds.poker.positions import tracker_position
from xlodds.solvers.tournament.bounties import Knockout
from xlodds.solvers.tournament.captions import action, caption
from xlodds.solvers.tournament.reader import read_table


def test_units_give_the_same_table_as_chips():
    typed = read_table(
        ["6.2k", "t2,000", "12.5bb"],
        ["0.2k", "t400", "0.1bb"],
        [("1st", "1k"), ("2-3", 300)],
        fixed=[("BTN", None, "25%", "2.2bb")],
        others="18 x 25bb",
    )
    fixed, others = [("BTN", None, "25%", 880)], [10_000] * 18
    plain = read_table([6200, 2000, 5000], [200, 400, 40], [1000, 300, 300], None, fixed, others)
    assert typed == plain


def test_the_table_is_shown_without_a_solve():
    table = '{"6.2k";"";"5bb"}, {200,400}, {"1-2",9;"3-27",5}, {8;"";6}, '
    with progress.watched_by(pytest.fail):
        found = rows(
            f'=PUSHRANGES({table}, "table all header", , "25x2bb, t7.5", 40, {{0.5,1,60}})'
        )
    assert found == [
        ["Position", "Stack", "Big blinds", "Bounty", "Seat", "Left", "Paid", "Pool", "Others"],
        ["SB", 6200, 15.5, 4, 1, 28, 27, 40, "25x800, 1x7.500000"],
        [None] * 9,
        ["BB", 2000, 5, 3, 3, 28, 27, 40, "25x800, 1x7.500000"],
    ]


def test_a_table_at_which_nobody_can_pay_a_blind_is_refused():
    with pytest.raises(LimitError, match=r"Nobody can pay the big blind of 16,000.* is 412\."):
        read_table([412, 185], [8000, 16_000])
    assert read_table([16_000, 185], [8000, 16_000]).game.stacks == (16_000, 185)


@pytest.mark.parametrize(
    ("stacks", "big_blind", "others", "message"),
    [
        ([412, 185, "1.2M"], 16_000, None, "2 stacks, such as 412, cannot pay"),
        ([412, 185, 1_200_000], 16_000, None, "2 stacks, such as 412, cannot pay"),
        ([12, 20, "9bb", "8bb", "7bb"], 400, None, "12 has no unit.* or write t12"),
        (["412k", "185k", 96, "250k"], 16_000, None, "96 has no unit.* or write t96"),
        (["25bb", "12bb", 18, 15], 100, None, "18 has no unit"),
        (["25bb", "12bb"], 100, 18, "18 has no unit"),
        (["412k", "185k"], 16, None, "Give the blinds their unit too"),
        ("10, 20, 30 bb", 400, None, "the last stack's or every stack's"),
        ("10, 20, 30bb", 20, None, "the last stack's or every stack's"),
        (["10bb", "20bb"], 400, "18x25", "18 stacks, such as 25, cannot pay"),
        (["10bb", "20bb"], 50, "18x25", "18 stacks, such as 25, cannot pay"),
        ([10, 20], 1, "18x25000", "25,000 is far more than any at this table"),
        ([10, 20], 1, "18x25k", "25,000 is far more than any at this table"),
    ],
)
def test_stacks_in_another_unit_are_refused(stacks, big_blind, others, message):
    with pytest.raises(OddsError, match=message):
        read_table(stacks, [big_blind / 2, big_blind], [50, 30], others=others)


@pytest.mark.parametrize(
    ("stacks", "others", "chips"),
    [
        ([300, 200, 12_000], "350, 100", (300, 200, 12_000, 350, 100)),
        ([10_000, 5, 12_000], 5, (10_000, 5, 12_000, 5)),
        (["t30", "t20", "12k"], "3xt25", (30, 20, 12_000, 25, 25, 25)),
        (["t30", "t20", 900, 900], "600bb", (30, 20, 900, 900, 240_000)),
        ("6200, t150, 25 bb", "500, 80k", (6200, 150, 10_000, 500, 80_000)),
    ],
)
def test_real_tables_with_very_short_stacks_are_read(stacks, others, chips):
    game = read_table(stacks, [200, 400], [50, 30], others=others).game
    assert game.stacks + game.others == chips


@pytest.mark.parametrize(
    ("prizes", "heads", "terms", "message"),
    [
        ("50%, 30%, 20%", ["$12", "$5"], None, "The prizes are shares"),
        ("50%, 30%, 20%", 0.5, None, "The prizes are shares"),
        ([0.5, 0.3, 0.2], 12, 0.5, "The prizes are shares"),
        ([0.5, 0.3, 0.2], 1, None, "The prizes are shares"),
        ([0.5, 0.3, 0.2], "$0.25", None, "The prizes are shares"),
        ([50, 30, 20], "$25", None, "add up as if they were"),
        (None, "$12", None, "The bounties are money"),
        (None, 12, 0.5, "give the prizes too"),
    ],
)
def test_bounties_in_another_unit_than_the_prizes_are_refused(prizes, heads, terms, message):
    with pytest.raises(UnreadableError, match=message):
        read_table([10, 20], [0.5, 1], prizes, heads, knockout=terms)


@pytest.mark.parametrize(
    ("prizes", "head"),
    [("65%, 35%", "5%"), ([0.65, 0.35], 0.05), (None, 0.05), ("$65, $35", "$0.05")],
)
def test_bounties_may_be_shares_or_chips(prizes, head):
    assert read_table([10, 20], [0.5, 1], prizes, head).game.bounties == (0.05, 0.05)


def test_an_ante_may_be_a_share_of_the_big_blind_and_an_open_a_multiple():
    typed = read_table([900, 900], [10, 20, "12.5%"], fixed=[("SB", None, "25%", "2.2x")])
    assert typed == read_table([900, 900], [10, 20, 2.5], fixed=[("SB", None, "25%", 44)])


@pytest.mark.parametrize("blinds", [[200, 400, 0.125], [8, "16k"], ["8k", "16k", 0, 16]])
def test_a_blind_or_ante_in_another_unit_is_refused(blinds):
    with pytest.raises(LimitError, match="under 1% of the big blind"):
        read_table(["25bb", "20bb"], blinds)


def test_mp_is_the_seat_that_the_import_calls_so():
    def table(players):
        return read_table([10] * players, [1, 2], fixed=[(1, None, "AA", 4)])

    assert [tracker_position(ahead, 5) for ahead in range(3)] == ["UTG", "MP", "HJ"]
    for players in 6, 7:
        assert table(players).spot("mp", None) == table(players).spot(2, None)
    with pytest.raises(UnreadableError, match=r"MP could mean UTG\+1 \(seat 2\) or LJ \(seat 3\)"):
        table(8).spot("MP", None)
    with pytest.raises(UnreadableError, match='"MP" is not a seat at this table'):
        table(4).spot("MP", None)


def knockout(terms, heads=(12, 5, 8), others="24x10", pool=None):
    return read_table([10] * 3, [1, 2], [50, 30], heads, None, others, pool, terms).game


def test_at_a_final_table_the_heads_are_all_that_is_left_to_win():
    by_hand = read_table([10] * 3, [1, 2], [50, 30], [6, 2.5, 4], bounty_pool=25).game
    assert knockout(("50%", "$5", 100), others=None) == knockout(0.5, others=None) == by_hand


def test_the_pool_where_it_can_be_known():
    assert knockout((1, 5, 100), heads=5).bounty_pool == pytest.approx(27 * 5)
    assert knockout((0.5, 5, 28), heads=(7.5, 5, 5)).bounty_pool == 28 * 5 - 2.5
    assert knockout((0.5, 5, 100), pool=290).bounty_pool == 290
    assert knockout((0.5, 5, 100), heads=(150, 5, 5)).bounty_pool == 160 + 24 * 5


def bounties_left(entrants, left, rng):
    """Players flip coins in random pairs, for up to an average stack. Each head starts at 1."""
    chips, heads = [1.0] * entrants, [1.0] * entrants
    while len(chips) > left:
        winner, loser = rng.sample(range(len(chips)), 2)
        bet = min(chips[winner], chips[loser], entrants / len(chips))
        chips[winner] += bet
        chips[loser] -= bet
        if chips[loser] < 1e-9:
            heads[winner] += heads[loser] / 2
            del chips[loser], heads[loser]
    return sum(heads)


@pytest.mark.parametrize(
    ("entrants", "left"), [(100, 50), (100, 27), (100, 10), (1000, 150), (1000, 27)]
)
def test_the_estimated_pool_is_near_that_of_simulated_fields(entrants, left):
    """The bound is at least 4 standard errors away, so a new seed fails under 1 time in 10,000."""
    rng = random.Random(1)
    simulated = mean(bounties_left(entrants, left, rng) for _ in range(16))
    assert Knockout(0.5, 1, entrants).likely_left(left) == pytest.approx(simulated, rel=0.1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pool": 500}, "With 27 of 100 left, at most 317.50 .* not 500"),
        ({"heads": (6, 2.5, 4)}, r"SB \(seat 2\) is less than the buy-in's 5"),
        ({"heads": (6, None, 5)}, r"SB \(seat 2\) has no bounty"),
        ({"terms": (50, 5, 100)}, "up to 100%"),
        ({"terms": (None, 5, 100)}, "Give the share of a bounty"),
        ({"terms": 0.5}, "the entrants too"),
        ({"terms": 0.5, "pool": 500}, "the entrants too"),
        ({"pool": 144}, "hold at least 145"),
        ({"terms": (0.5, 5, 20)}, "27 players are left, of only 20"),
        ({"others": None, "pool": 100}, "the 25 on these heads is all that is left"),
    ],
)
def test_a_knockout_that_does_not_add_up_is_refused(change, message):
    with pytest.raises(OddsError, match=f"^knockout: .*{message}"):
        knockout(**{"terms": (0.5, 5, 100)} | change)


RAISE = [("CO", None, "AA,KK", 880)]  # 12 of 1,326 combos
RAISED = "CO (20 bb) raises to 880 (2.2 bb) with 0.9% of hands."


@pytest.mark.parametrize(
    ("fixed", "seat", "against", "does", "words"),
    [
        (None, "BTN", None, "Shove", "HJ and CO have folded. BTN (15 bb), first in, shoves with"),
        (
            None,
            "SB",
            "CO",
            "Call",
            "CO (20 bb) is all in. HJ and BTN have folded. SB (12.5 bb) calls",
        ),
        (
            None,
            "CO",
            "HJ",
            "Shove",
            "HJ (5 bb) is all in. CO (20 bb) shoves over the top with 0.5%",
        ),
        (None, "BTN", "HJ,CO", "Call", "HJ (5 bb) and CO (20 bb) are all in. BTN (15 bb) calls"),
        (None, "BB", None, "No choice", "Everyone folds to BB (10.3 bb)."),
        (RAISE, "CO", None, "Raise to 880", f"{RAISED} These are the raises."),
        (
            RAISE,
            "BTN",
            None,
            "Shove over CO's raise",
            f"{RAISED} BTN (15 bb) shoves over the raise",
        ),
        (RAISE, "HJ", None, "No choice", f"{RAISED} HJ (5 bb) folded before that."),
        (RAISE, "CO", "BTN,SB,BB", "Call", "all in. CO calls with 50.0% of the hands that raised."),
    ],
)
def test_a_spot_in_words(fixed, seat, against, does, words):
    table = read_table([2000, 8000, 6000, 5000, 4100], [200, 400], fixed=fixed)
    spot = table.spot(seat, against)
    assert action(table, spot) == does
    assert words in caption(table, spot, 6 / 1326).spot


def test_a_table_in_words():
    fixed = [("SB", None, "AA", 800), ("BB", None, "random")]
    prizes, others = "1st 1200; 2-3 400.5", "1000, 2000"
    table = read_table(
        [6200, 2000], [200, 400, 0, 400], prizes, [20, 10], fixed, others, 0, (0.5, 10, 6)
    )
    assert caption(table, table.spot("BB", None), 1)[1:] == (
        "Blinds 200/400, big-blind ante 400.",
        "Stacks: SB 6,200 (15.5 bb), BB 2,000 (5 bb), "
        "and 2 at other tables, with 3.8 bb on average.",
        "4 left, 3 paid, on the bubble. Prizes: 1st 1,200; 2nd–3rd 400.50.",
        "Progressive knockout, 50% paid at once. Bounties: SB 20, BB 10. "
        "About 50 of bounties is still to be won.",
        "Held fixed: BB plays 100.0%. A flat call is not valued, and may beat a shove or a fold.",
    )


def test_a_chart_over_a_raise_says_what_it_leaves_out():
    table = read_table([8000, 6000, 5000, 4100], [200, 400], fixed=RAISE)
    spots = ("BTN", None), ("CO", "BTN"), ("CO", None), ("BB", "BTN")
    assert [caption(table, table.spot(*spot), 0).fixed for spot in spots] == [
        "A flat call is not valued, and may beat a shove or a fold.",
        "A hand with no gain shown did not raise.",
        *("", ""),
    ]


def test_a_raise_is_not_listed_as_a_shove_and_its_call_is_a_share_of_it():
    fixed = [("SB", "", "AA,72o", 2), ("BB", "", "KK")]
    chart = push_ranges([10, 10], [0.5, 1], fixed=fixed).chart("SB", "BB")
    assert chart.share_of_raises == pytest.approx(6 / 18)
    assert "SB calls with 33.3% of the hands that raised.\nBlinds 0.5/1." in repr(chart)
    table, fixed = "{10;10}, {0.5,1}", '{"SB","","AA,72o","2bb";"BB","","KK",""}'
    assert [row[4:] for row in rows(f'=PUSHRANGES({table}, , , {fixed}, "header")')] == [
        ["Range", "Action", "Of raises"],
        ["AA,72o", "Raise to 2", None],
        ["KK", "Shove over SB's raise", None],
        ["AA", "Call", pytest.approx(1 / 3)],
    ]
    lines = rows(f'=PUSHCHART({table}, "SB", "BB", , , {fixed}, "caption")')
    assert [line or "" for (line,) in lines] == list(chart.caption)
