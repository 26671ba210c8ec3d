import json
from random import Random

import pytest

from tests.play.dealing import at_random, deal_of, recorded, scripted
from xlodds.play.actions import FOLD, Action
from xlodds.play.table import drawn, random_deal
from xlodds.play.view import View
from xlodds.poker.cards import cards_text

ROYAL = "AsKsQsJsTs"


def replayed(hand):
    steps = [action.split() for action in hand["actions"]]
    hands = [step[3] for step in steps if step[1] == "dh"]
    board = "".join(step[2] for step in steps if step[1] == "db")
    moves = [step for step in steps if step[1] in ("f", "cc", "cbr")]
    script = iter(moves)

    def follow(view):
        _, verb, *amount = next(script)
        if verb == "cbr":
            return Action("raise", int(amount[0]))
        return FOLD if verb == "f" else view.check_or_call()

    deal = deal_of(hands, board)
    after, decisions = recorded(follow, hand["starting_stacks"], 5, hand["blinds"][1], deal)
    assert [f"p{view.seat + 1}" for view, _ in decisions] == [move[0] for move in moves]
    return after


def test_real_hands_replay_to_their_recorded_stacks(shared_data):
    lines = (shared_data / "played-hands.jsonl").read_text().splitlines()
    assert len(lines) == 500
    for hand in map(json.loads, lines):
        assert replayed(hand) == hand["finishing_stacks"], hand["source"]


@pytest.mark.slow
def test_no_chip_is_made_or_lost_even_with_stacks_under_the_blinds():
    source = Random(1)
    for _ in range(3000):
        players = source.randint(2, 10)
        stacks = [source.randint(1, source.choice([12, 30, 300])) for _ in range(players)]
        deal = random_deal(players, source)
        after, decisions = recorded(at_random(source), stacks, source.randrange(players), 21, deal)
        assert sum(after) == sum(stacks)
        for before, now in zip(stacks, after, strict=True):
            assert 0 <= now <= sum(min(before, other) for other in stacks)
        for view, _ in decisions:
            assert view.pot == sum(map(sum, view.bets)) == sum(stacks) - sum(view.stacks)
            assert len(view.legal) > 1


def test_heads_up_the_button_posts_the_small_blind_and_is_first_only_before_the_flop():
    _, views = scripted([500, 500], button=0)
    assert views[0].bets == ((10, 20),)
    assert [view.seat for view in views] == [0, 1, 1, 0, 1, 0, 1, 0]


def test_the_big_blind_has_an_option():
    _, views = scripted([500] * 3)
    assert [(view.seat, view.to_call, view.behind) for view in views[:4]] == [
        (2, 20, 2),
        (0, 10, 1),
        (1, 0, 0),
        (0, 0, 2),
    ]
    assert views[2].legal == ("check", "raise")


def test_a_walk_needs_no_decision_from_the_big_blind():
    after, views = scripted([500] * 3, "fold fold")
    assert (after, len(views)) == ([490, 510, 500], 2)


def test_a_raise_is_at_least_the_last_one_and_each_street_starts_afresh():
    _, views = scripted([1000] * 3, "70 200 call call")
    assert [view.min_raise for view in views[:5]] == [40, 120, 330, 330, 20]
    assert [view.raised for view in views[:5]] == [False, True, True, True, True]


def test_a_bet_after_the_flop_is_not_a_raise_before_it():
    _, views = scripted([500, 500], "call check 50")
    assert not any(view.raised for view in views)


@pytest.mark.parametrize(("all_in", "reopens"), [(179, False), (180, True)])
def test_only_a_full_raise_reopens_the_betting(all_in, reopens):
    _, views = scripted([all_in, 1000, 1000], f"100 {all_in} call")
    yet_to_act, opener = views[2:4]
    assert yet_to_act.min_raise == all_in + 80
    assert ("raise" in opener.legal) == reopens


def test_short_all_ins_add_up_for_those_who_face_them_all():
    # Seat 2 opens by 80. Seat 4 calls the first all-in, so it faces only the second.
    _, views = scripted([180, 1000, 1000, 140, 1000], "100 140 call 180 call call")
    assert [(view.seat, view.min_raise) for view in views[5:7]] == [(2, 260), (4, 0)]


@pytest.mark.parametrize(("all_in", "reopens"), [(19, False), (20, True)])
def test_an_all_in_under_the_big_blind_is_no_bet_to_check_raise(all_in, reopens):
    _, views = scripted([500, 20 + all_in, 500], f"call call check check {all_in} call")
    assert views[5].min_raise == all_in + 20
    assert ("raise" in views[6].legal) == reopens


def test_a_short_big_blind_still_sets_the_full_price():
    _, views = scripted([500, 5, 500])
    assert (views[0].to_call, views[0].min_raise) == (20, 40)


@pytest.mark.parametrize(("big_blind_has", "calls"), [(5, []), (10, []), (15, [5])])
def test_the_last_player_with_chips_matches_only_what_is_there(big_blind_has, calls):
    after, views = scripted([big_blind_has, 500], deal=deal_of(["AhAd", "7c2d"], "3s8h9dJcKs"))
    assert [view.to_call for view in views] == calls
    assert after == [2 * big_blind_has, 500 - big_blind_has]


def test_side_pots_go_to_the_best_hand_that_paid_into_each():
    deal = deal_of(["AhAd", "KhKd", "QhQd"], "2c3s7h8dJc")
    assert scripted([100, 300, 500], "500", deal)[0] == [300, 400, 200]


@pytest.mark.parametrize("button", range(4))
def test_odd_chips_go_one_each_from_the_left_of_the_button(button):
    # The small blind folds on the flop, and three share a pot of 140.
    deal = deal_of(["2c3c", "2d3d", "2h3h", "4c5c"], ROYAL)
    after, _ = scripted([100] * 4, "call call call check check 20 call call fold", deal, button)
    assert [after[(button + step) % 4] for step in (1, 2, 3, 4)] == [80, 107, 107, 106]


def test_a_view_is_the_same_whatever_the_hidden_cards():
    one = scripted([500] * 3, deal=deal_of(["AhAd", "KhKd", "7c2d"], "2c3s7h8dJc"))[1]
    other = scripted([500] * 3, deal=deal_of(["AhAd", "9s8s", "QcQd"], "2c3s7h4d5c"))[1]
    seen = [
        [view._replace(random=None) for view in views if view.seat == 0][:2]
        for views in (one, other)
    ]
    assert seen[0] == seen[1]
    assert [cards_text(view.board) for view in seen[0]] == ["", "2c3s7h"]


def test_a_view_is_frozen_and_tells_the_whole_story():
    view = scripted([500, 300, 400], "60 fold call 50")[1][4]
    assert isinstance(view, View)
    assert view.bets == ((10, 60, 60), (0, 50, 0))
    assert (view.street, view.seat, view.button, view.players) == ("flop", 2, 2, 3)
    assert (view.stacks, view.folded) == ((490, 190, 340), (True, False, False))
    assert (view.pot, view.to_call, view.min_raise, view.max_raise) == (180, 50, 100, 340)
    assert (view.stack, view.effective_stack, view.pot_odds) == (340, 300, 50 / 230)
    hash(view)  # nothing in it can be changed in place
    with pytest.raises(AttributeError):
        view.pot = 0


def test_pot_odds_leave_out_what_a_short_stack_cannot_win():
    view = scripted([100, 1000], "1000")[1][1]
    assert (view.pot, view.to_call, view.pot_odds) == (1020, 80, 80 / 200)


def test_every_order_is_drawn_equally_often():
    """Chi-squared with 23 degrees of freedom passes 49.7 by chance once in 1,000."""
    source = Random(2)
    orders = ["".join(drawn("abcd", 4, source)) for _ in range(12_000)]
    counts = [orders.count(order) for order in set(orders)]
    assert len(counts) == 24
    assert sum((count - 500) ** 2 / 500 for count in counts) < 49.7
