"""Locks on a share of a range and on any card, and a locked player who stays."""

import pytest

import xlodds
from tests.postflop.cells import TOY, block, failure, frequencies, table

RIVER = TOY | {"OOP": "QQ,33", "IP": "AA,KK,JJ,TT,88", "Bets": "100%", "Raises": "none"}
TURN = {"OOP": "TT+,88,AQs,KQ,JTs,76s,A5s", "IP": "99-77,33,AQ,AJs,T9s,65s", "Board": "Qs8s3d4h"}
TURN |= {"Pot": 10, "Stack": 30, "Raises": "allin"}


def test_the_weakest_hands_fold_first():
    """Each of the five pairs is a fifth of the range."""
    spot = block(RIVER, ["bet", None, "fold", 0.7])
    folds = {hand[0]: row["fold"] for hand, row in table(spot, "bet", "combo").items()}
    assert folds == pytest.approx({"A": 0, "K": 0.5, "J": 1, "T": 1, "8": 1}, abs=1e-6)
    assert table(spot, "", "combo")["3s3h"]["EV"] == pytest.approx(0.7 * 10 - 0.3 * 10, abs=0.01)


def test_the_strongest_hands_bet_first_and_the_rest_choose_among_the_other_actions():
    spot = block(RIVER | {"Bets": "50%, 100%"}, ["", None, "bet 100%", 0.25])
    hands = table(spot, "", "combo")
    assert (hands["QhQd"]["bet 100%"], hands["3s3h"]["bet 100%"]) == pytest.approx((0.75, 0))
    assert hands["QhQd"]["bet 50%"] == pytest.approx(0.25, abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("locked_player", ["adapts", "stays"])
def test_a_share_is_of_the_range_that_arrives_on_any_card(locked_player):
    locks = ["x b", None, "fold", 0.6], ["x x * x b", None, "fold", 0.7]
    spot = block(TURN | {"Locked player": locked_player}, *locks)
    assert frequencies(spot, "x b")["fold"] == pytest.approx(0.6, abs=1e-4)
    for card in "2c", "Ks", "Qh":
        assert frequencies(spot, f"x x {card} x b")["fold"] == pytest.approx(0.7, abs=1e-4)


@pytest.mark.slow
def test_a_player_who_stays_does_not_dodge_his_lock():
    lock = ["x b", None, "fold", 0.8]
    free, adapts, stays = (
        block(TURN),
        block(TURN, lock),
        block(TURN | {"Locked player": "stays"}, lock),
    )
    checks = [frequencies(spot)["check"] for spot in (free, adapts, stays)]
    assert checks[2] == pytest.approx(checks[0], abs=0.01)
    assert abs(checks[1] - checks[0]) > 0.1
    evs = [table(spot, "", "player")["IP"] for spot in (free, adapts, stays)]
    assert evs[0]["EV"] < evs[1]["EV"] < evs[2]["EV"]
    assert evs[2]["Deviation"] < 0.005


def test_staying_by_hand():
    """OOP never bluffs, and goes on betting his aces, so kings always fold."""
    spot = TOY | {"Bets": "100%", "Raises": "none", "Locked player": "stays"}
    locked = block(spot, ["", "33", "check", 1])
    assert table(locked, "", "combo")["AsAh"]["bet 100%"] == pytest.approx(1, abs=0.01)
    assert frequencies(locked, "bet")["fold"] == 1


def test_two_locked_players_cannot_both_stay():
    spot = block(TOY | {"Locked player": "stays"}, ["", "", "bet", 1], ["bet", "", "call", 1])
    assert "Both players have locks" in failure("SOLVE", spot)


@pytest.mark.slow
def test_a_lock_holds_where_its_line_is_solved_again():
    locks = [("b c * b", "", "fold", 0.5), ("b c * x", "AQ", "check", 1), ("", "", "check", 1)]
    solved = xlodds.solve(*list(TURN.values())[:5], raises="allin", locks=locks)
    assert solved.at("b c 2c b").note
    assert solved.at("b c 2c b").to_frame()["Frequency"][0] == pytest.approx(0.5, abs=1e-4)
    assert solved.at("b c 2c x").grid("check")[2, 0] == 1


def test_a_player_who_stays_does_so_where_his_opponent_never_goes():
    """He folds to every large bet, so the small one is never made. He still defends against it."""
    ranges = "88+,ATs+,KJs+,QJs,T9s,87s,AKo", "22-JJ,A2s-AQs,KTs+,QJs,JTs,76s,AJo"
    spot, options = (*ranges, "Ks9h4h2c7d", 10, 45), {"bets": "33%,75%", "raise_cap": 1}
    locks = [("b75", None, "fold", 1)]
    stays = xlodds.solve(*spot, **options, locks=locks, locked_player="stays")
    replies = [
        solved.at("b33").by("combo").to_frame()[["fold", "call"]].mean().tolist()
        for solved in (stays, xlodds.solve(*spot, **options))
    ]
    assert "never chooses" in stays.at("b33").note
    assert replies[0] == pytest.approx(replies[1], abs=0.01)


@pytest.mark.slow
def test_a_lock_on_one_card_overrides_a_star():
    spot = block(TURN, ["x x * b", None, "fold", 0.6], ["x x Ah b", None, "fold", 0.4])
    folds = [frequencies(spot, f"x x {card} b")["fold"] for card in ("Ah", "Ad")]
    assert folds == pytest.approx([0.4, 0.6], abs=1e-4)
