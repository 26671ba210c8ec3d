from itertools import combinations

import pytest

from tests import oracle
from tests.histories.writing import RUNOUT, as_ggpoker, stars, three_way_all_in

TO_THE_TURN = """Ann: calls $1 / Bob: checks
    *** FLOP *** [Ks 9h 4h]
    Bob: checks / Ann: checks
    *** TURN *** [Ks 9h 4h] [2c]
    Bob: bets $48 and is all-in / Ann: calls $48
"""
RIVER = "*** RIVER *** [Ks 9h 4h 2c] [3d]"
SHOWN = "Ann: shows [Ah Th] / Bob: shows [Kd Jc]"
HEADS_UP = {"Ann": 80, "Bob": 50}
# Ann has nine hearts and three aces among 44 cards, for a pot of 100 less a rake of 2.
FAIR = {"Ann": 98 * 12 / 44 - 50, "Bob": 98 * 32 / 44 - 50}


def floats(amounts):
    return pytest.approx({player: float(amount) for player, amount in amounts.items()}, abs=1e-5)


def test_side_pots_are_valued_apart_after_rake(hand):
    played = hand(three_way_all_in())
    assert played.net == {"Ann": -100, "Bob": 137, "Cy": -40}
    assert f"{played.adjusted['Ann']:+.2f}" == "+2.75"
    assert float(sum(played.adjusted.values())) == pytest.approx(-3, abs=1e-5)


def test_a_hands_equity_is_against_everyone_whatever_pots_it_is_sure_of(hand):
    play = f"""Cy: calls $2 / Ann: calls $1 / Bob: checks
        *** FLOP *** [Ks 9h 4h] / *** TURN *** [Ks 9h 4h] [2c]
        Ann: bets $48 / Bob: calls $48 / Cy: calls $8 / {RIVER}
        {SHOWN} / Cy: shows [Qh Jh] / Bob collected $110 from pot"""
    all_in = hand(stars({"Ann": 50, "Bob": 50, "Cy": 10}, play)).all_in
    # Ann has seven hearts and three aces among 42 cards, and Cy three tens.
    assert all_in.equity == pytest.approx({"Ann": 10 / 42, "Bob": 29 / 42, "Cy": 3 / 42})
    assert all_in.share["Bob"] == pytest.approx((30 * 29 / 42 + 80 * 32 / 42) / 110)


def test_all_in_or_fold_omaha_is_played_with_the_flop_in_view(hand):
    play = """Ann: raises $48 to $50 and is all-in / Bob: calls $48
        Ann: shows [Ah Ac 2d 2s] / Bob: shows [Kh Kc 7d 7s]
        *** TURN *** [Ks Kd 4h] [9c] / *** RIVER *** [Ks Kd 4h 9c] [3d]
        Bob collected $100 from pot"""
    text = as_ggpoker(stars(HEADS_UP, play, game="Omaha No Limit"), "Total pot $100")
    played = hand(text.replace("#HD", "#AF"))
    assert played.board == "KsKd4h9c3d"
    assert played.all_in.equity["Ann"] == pytest.approx(1 / (41 * 40 / 2))  # both other aces


def test_a_side_pot_is_dealt_without_the_short_stacks_cards_but_with_folded_ones(hand):
    play = f"""Cy: calls $2 / Dee: calls $2 / Ann: calls $1 / Bob: checks
        *** FLOP *** [Ks 9h 4h] / *** TURN *** [Ks 9h 4h] [2c]
        Ann: bets $48 / Bob: calls $48 / Cy: calls $8 / Dee: folds / {RIVER}
        {SHOWN} / Cy: shows [Qh Jh] / Dee: shows [5h 6h] / Bob collected $112 from pot"""
    played = hand(stars({"Ann": 50, "Bob": 50, "Cy": 10, "Dee": 50}, play))
    ann, bob, cy = ({tuple(oracle.cards(held)): 1} for held in ("AhTh", "KdJc", "QhJh"))
    board = oracle.cards("Ks9h4h2c")
    main, side = oracle.odds([ann, bob, cy], board)[0], oracle.odds([ann, bob], board, *cy)[0]
    assert floats(played.adjusted) == {
        "Ann": 32 * main[0] + 80 * side[0] - 50,
        "Bob": 32 * main[1] + 80 * side[1] - 50,
        "Cy": 32 * main[2] - 10,
        "Dee": -2,
    }


def test_a_short_ante_plays_for_only_that_much_of_each_ante(hand):
    play = f"""Ann: posts the ante $2 / Bob: posts the ante $2 / Cy: posts the ante $1
        Ann: posts small blind $1 / Bob: posts big blind $2 / Ann: folds
        Uncalled bet ($1) returned to Bob {RUNOUT}
        Bob: shows [As Ks] / Cy: shows [Ah Kh] / Bob collected $4 from side pot
        Bob collected $1.50 from main pot / Cy collected $1.50 from main pot"""
    played = hand(stars({"Ann": 50, "Bob": 50, "Cy": 1}, play))
    assert floats(played.adjusted) == {"Ann": -3, "Bob": 2.5, "Cy": 0.5}


def test_running_it_twice_changes_no_equity(hand):
    runs = """*** FIRST RIVER *** [Ks 9h 4h 2c] [3d] / *** SECOND RIVER *** [Ks 9h 4h 2c] [3h]
        Bob collected $49 from pot / Ann collected $49 from pot"""
    played = hand(stars(HEADS_UP, f"{TO_THE_TURN}{SHOWN} / {runs}", 2))
    assert (played.board, played.net) == ("Ks9h4h2c3d", {"Ann": -1, "Bob": -1})
    assert floats(played.adjusted) == FAIR


def test_a_pokerstars_cash_out_is_replaced_by_equity(hand):
    play = f"{TO_THE_TURN}{RIVER} / {SHOWN} / Bob cashed out the hand for $70 | Cash Out Fee $1"
    won = (
        "Seat 2: Bob showed [Kd Jc] and won ($98) with Kings (pot not awarded as player cashed out)"
    )
    played = hand(stars(HEADS_UP, play, 2, summary=won))
    assert (played.net, played.rake) == ({"Ann": -50, "Bob": 20}, 2)
    assert floats(played.adjusted) == FAIR


def test_ggpoker_cash_outs_are_replaced_by_equity(hand):
    cash_outs = "Bob: Pays Cashout Risk ($28) / Ann: Receives Cashout ($26)"
    play = f"{TO_THE_TURN}{SHOWN} / {RIVER} / {cash_outs} / Bob collected $98 from pot"
    played = hand(as_ggpoker(stars(HEADS_UP, play), "Total pot $100 | Rake $2"))
    assert played.net == {"Ann": -24, "Bob": 20}
    assert floats(played.adjusted) == FAIR


def test_every_hand_must_be_known_if_only_from_the_summary(hand):
    play = f"{TO_THE_TURN}{RIVER} / Bob: shows [Kd Jc] / Bob collected $98 from pot"
    mucked = hand(stars(HEADS_UP, play, 2, summary="Seat 1: Ann (button) mucked [Ah Th]"))
    assert floats(mucked.adjusted) == FAIR
    hidden = hand(stars(HEADS_UP, f"{play} / Ann: shows [Ah]", 2))
    assert (hidden.adjusted, hidden.all_in.not_adjusted) == (hidden.net, "A hand was not shown")


def test_betting_on_to_the_river_is_not_adjusted(hand):
    play = f"""Cy: calls $2 and is all-in / Ann: calls $1 / Bob: checks {RUNOUT}
        Ann: checks / Bob: checks / {SHOWN} / Cy: shows [7c 7s] / Bob collected $6 from pot"""
    played = hand(stars({"Ann": 50, "Bob": 50, "Cy": 2}, play))
    assert played.adjusted == played.net
    assert played.all_in.not_adjusted == "The betting went on to the river"


def all_in_on_the_turn(game, board, ann, bob):
    """For a pot of 100."""
    play = TO_THE_TURN.replace("Ks 9h 4h", board[:8]).replace("2c", board[9:])
    ending = f"*** RIVER *** [{board}] [Ac] / Ann: shows [{ann}] / Bob: shows [{bob}]"
    return stars(HEADS_UP, f"{play}{ending} / Bob collected $100 from pot", game=game)


@pytest.mark.parametrize(("game", "size"), [("Omaha", 4), ("5 Card Omaha", 5), ("6 Card Omaha", 6)])
def test_omaha_plays_exactly_two_hole_cards(hand, game, size):
    board = oracle.cards("Ks9h4h2h")
    hands = [oracle.cards(held)[:size] for held in ("AhKdQcJc5d3d", "9s8d7c6cTh7h")]
    rivers = set(oracle.DECK).difference(board, *hands)

    def best(held, river):
        threes = list(combinations([*board, river], 3))
        return max(oracle.value(two + three) for two in combinations(held, 2) for three in threes)

    wins = sum(oracle.share([best(held, river) for held in hands], 0) for river in rivers)
    played = hand(all_in_on_the_turn(f"{game} Pot Limit", *map(" ".join, [board, *hands])))
    assert float(played.adjusted["Ann"]) == pytest.approx(100 * wins / len(rivers) - 50)


def test_a_low_draw_is_worth_half_the_pot(hand):
    # Bob has quads. Any of the sixteen fives to eights, among 40 cards, gives Ann the low.
    text = all_in_on_the_turn("Omaha Hi/Lo Pot Limit", "Ks Kd 4h 2c", "As 3d 9c 9d", "Kh Kc Qd Qs")
    assert hand(text).adjusted == {"Ann": 50 * 16 / 40 - 50, "Bob": 30}


def test_short_deck_follows_the_sites_ranking(hand):
    # Ann has a straight. Bob has three nines, and fills up with ten of the 28 cards.
    text = all_in_on_the_turn("6+ Hold'em No Limit", "Ks 9h 8d 6c", "Th 7s", "9s 9d")
    assert float(hand(text).adjusted["Bob"]) == pytest.approx(100 * 10 / 28 - 50)
    for stars_words, winning_words in {
        "PokerStars Hand #1:  6+ Hold'em No Limit ($1/$2)": "Hand #1 - 6+ Holdem(No Limit) - $1/$2",
        " in chips": "",
        "Ann:": "Ann",
        "Bob:": "Bob",
        "posts": "posts the",
    }.items():
        text = text.replace(stars_words, winning_words)
    assert hand(text).adjusted == {"Ann": -50, "Bob": 50}
