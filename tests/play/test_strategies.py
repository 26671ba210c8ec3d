"""Each rule of each built-in strategy, on both sides of its threshold."""

from itertools import combinations
from random import Random

import pytest

from tests.play.dealing import deal_of, scripted
from xlodds.engine.questions.hand_values import strength_of
from xlodds.play import strategies
from xlodds.play.nash_charts import nash_charts
from xlodds.play.spots import bot_action
from xlodds.poker.cards import DECK, read_cards
from xlodds.poker.hands import CLASS_NAMES
from xlodds.solvers.heads_up.games import push_fold

FOLD, CHECK = ("fold", 0), ("check", 0)
ALL_IN = ("raise", 1000)
TIGHT = """AA KK QQ JJ TT 99 88 77 66 AKs AQs AJs ATs A9s KQs KJs QJs JTs T9s AKo AQo AJo KQo"""


def cards(name):
    return f"{name[0]}h{name[1]}{'h' if name.endswith('s') else 'd'}"


def act(strategy, hand, board="", pot=30, to_call=20, stack=1000, **more):
    return bot_action(strategy, hand, board, pot, to_call, stack, 20, **more)


def played_by(strategy, **spot):
    return {name for name in CLASS_NAMES if act(strategy, cards(name), **spot)[0] == "raise"}


def test_caller_checks_if_it_can_and_else_calls():
    assert act("caller", "AhAd", to_call=0) == CHECK
    assert act("caller", "7h2d", to_call=1) == ("call", 1)
    assert act("caller", "7h2d", pot=5000, to_call=4000) == ("call", 1000)


@pytest.mark.parametrize("strategy", ["tight", "equity"])
class TestBeforeTheFlop:
    def test_raises_just_its_range(self, strategy):
        assert played_by(strategy) == set(TIGHT.split())

    def test_the_raise_is_the_least_allowed(self, strategy):
        assert act(strategy, "6h6d") == ("raise", 40)
        assert act(strategy, "6h6d", to_call=10) == ("raise", 30)
        assert act(strategy, "6h6d", to_call=0) == ("raise", 20)
        view = scripted([1000] * 3, "70", deal_of(["6h6d", "7c2d", "8c3d"], "AsKsQsJsTs"))[1][1]
        assert strategies.BUILT_IN[strategy](view) == ("raise", 120)

    def test_calls_where_it_cannot_raise(self, strategy):
        assert act(strategy, "6h6d", stack=21) == ("raise", 21)
        assert act(strategy, "6h6d", stack=20) == ("call", 20)

    def test_otherwise_checks_or_folds(self, strategy):
        assert act(strategy, "5h5d", to_call=0) == CHECK
        assert act(strategy, "5h5d", to_call=1) == FOLD


def test_tight_gives_up_after_the_flop():
    assert act("tight", "AhAd", "AsAc2d", to_call=0) == CHECK
    assert act("tight", "AhAd", "AsAc2d") == FOLD


def counted_equity(hand, river):
    hand, river = read_cards(hand), read_cards(river)
    ours = strength_of(hand + river)
    others = [card for card in DECK if card not in hand + river]
    theirs = [strength_of(pair + river) for pair in combinations(others, 2)]
    return sum((ours > other) + (ours == other) / 2 for other in theirs) / len(theirs)


def test_equity_bets_half_the_pot_only_above_62_per_cent():
    river = "Ks9h6h2c3d"
    assert 0.61 < counted_equity("6d4d", river) <= 0.62 < counted_equity("6d5d", river) < 0.621
    assert act("equity", "6d4d", river, pot=101, to_call=0) == CHECK
    assert act("equity", "6d5d", river, pot=101, to_call=0) == ("raise", 50)
    assert act("equity", "6d5d", river, pot=30, to_call=0) == ("raise", 20)


@pytest.mark.parametrize(
    ("pot", "decision"),
    [(100, ("call", 100)), (150, ("call", 100)), (151, ("raise", 200)), (501, ("raise", 250))],
)
def test_equity_of_a_half_against_the_pot_odds(pot, decision):
    # Everyone plays the board. The pot odds are 0.5 at a pot of 100, and 0.4 at 150.
    assert act("equity", "3c2d", "AsKsQsJsTs", pot=pot, to_call=100) == decision


def test_equity_folds_just_under_the_pot_odds():
    share = counted_equity("QcJd", "Ks9h4h2c7d")
    fair_pot = 500 / share - 500
    assert act("equity", "QcJd", "Ks9h4h2c7d", int(fair_pot), 500) == FOLD
    assert act("equity", "QcJd", "Ks9h4h2c7d", int(fair_pot) + 1, 500) == ("call", 500)


def test_equity_counts_the_cards_to_come():
    assert act("equity", "JhTh", "9h8h2c", pot=100, to_call=0) == ("raise", 50)
    assert act("equity", "JhTh", "9h8h2c3d4s", pot=100, to_call=0) == CHECK


def xena(hand, **spot):
    return act("xena", hand, **{"players": 7, "behind": 4, **spot})


@pytest.mark.parametrize(
    ("hand", "spot", "decision"),
    [
        ("ThTd", {"raised": True}, ALL_IN),
        ("9h9d", {}, FOLD),
        ("9h9d", {"to_call": 0}, CHECK),
        ("7h7d", {"players": 6, "raised": True}, ALL_IN),
        ("7h7d", {"players": 7}, FOLD),
        ("6h6d", {"players": 6}, FOLD),
        ("7h2d", {"stack": 39, "raised": True}, ("raise", 39)),
        ("7h2d", {"stack": 40}, FOLD),
        ("7h2d", {"stack": 15}, ("call", 15)),
        ("2h2d", {"behind": 3}, ALL_IN),
        ("Ah2d", {"behind": 3}, ALL_IN),
        ("KhQh", {"behind": 3}, FOLD),
        ("2h2d", {"behind": 4}, FOLD),
        ("Ah2d", {"behind": 4}, FOLD),
        ("2h2d", {"behind": 3, "raised": True}, FOLD),
        ("Ah2d", {"behind": 3, "raised": True}, FOLD),
        ("7h2d", {"behind": 2}, ALL_IN),
        ("7h2d", {"behind": 0, "to_call": 0}, ALL_IN),
        ("7h2d", {"behind": 3}, FOLD),
        ("7h2d", {"behind": 2, "raised": True}, FOLD),
        ("7h2d", {"behind": 2, "pot": 330, "to_call": 300}, ALL_IN),  # `raised` is not inferred
    ],
)
def test_xena(hand, spot, decision):
    assert xena(hand, **spot) == decision


class Always(Random):
    def __init__(self, value):
        self.random = lambda: value


def heads_up_view(hand, draw, stacks=(1000, 1000), script=""):
    """The button's view or, after its move, the big blind's."""
    view = scripted(stacks, script)[1][bool(script)]
    return view._replace(hand=tuple(read_cards(hand)), random=Always(draw))


@pytest.mark.parametrize(
    ("hand", "draw", "kind"),
    [
        ("AhKh", 0.7499, "raise"),
        ("AhKh", 0.75, "fold"),
        ("AhQd", 0.7499, "raise"),
        ("AhQd", 0.75, "fold"),
        ("AhJh", 0.0, "fold"),
        ("KhQh", 0.0, "fold"),
    ],
)
def test_xena_plays_ace_king_and_ace_queen_three_times_in_four(hand, draw, kind):
    assert strategies.xena(heads_up_view(hand, draw, script="60")).kind == kind


def test_the_seed_of_a_spot_settles_a_mixed_choice():
    """Outside 3.3 standard errors by chance once in 1,000."""
    pushes = sum(xena("AhKd", seed=seed) == ALL_IN for seed in range(1000))
    assert abs(pushes - 750) < 3.3 * (1000 * 0.75 * 0.25) ** 0.5


def with_frequency(chart, wanted):
    return {name for name, share in zip(CLASS_NAMES, chart.flat, strict=True) if wanted(share)}


@pytest.mark.slow
@pytest.mark.parametrize(("raised", "part"), [(False, "push"), (True, "call")])
@pytest.mark.parametrize(("stack", "rounded"), [(194, 9.5), (195, 10), (204, 10), (205, 10.5)])
def test_nash_follows_the_chart_for_the_nearest_half_big_blind(stack, rounded, raised, part):
    chart = getattr(push_fold(rounded), part)
    played = played_by("nash", stack=stack, raised=raised)
    assert with_frequency(chart, lambda share: share == 1) <= played
    assert not with_frequency(chart, lambda share: share == 0) & played


@pytest.mark.slow
@pytest.mark.parametrize("halves", [1, 2, 3, 1000, 1001, *Random(5).sample(range(4, 1000), 10)])
def test_the_shipped_charts_are_the_solvers(halves):
    game = push_fold(halves / 2)
    assert nash_charts(10 * halves, 20).tolist() == [list(game.push.flat), list(game.call.flat)]


def test_nash_plays_stacks_past_either_end_of_the_charts():
    assert act("nash", "AhAd", stack=10**9) == ("raise", 10**9)
    assert act("nash", "AhAd", stack=1) == ("call", 1)


def test_nash_goes_all_in_or_else_checks_or_folds():
    assert act("nash", "AhAd") == ALL_IN
    assert act("nash", "7h2d") == FOLD
    assert act("nash", "7h2d", to_call=0) == CHECK


def test_nash_takes_a_bet_after_the_flop_as_a_raise():
    assert act("nash", "7h6h", "Ks9d2c", to_call=0, stack=200) == ("raise", 200)
    assert act("nash", "7h6h", "Ks9d2c", to_call=20, stack=200) == FOLD


def test_nash_mixes_as_often_as_the_chart():
    chart = push_fold(10).push
    name = min(with_frequency(chart, lambda share: 0 < share < 1))
    share = chart.flat[CLASS_NAMES.index(name)]
    for draw, kind in [(share - 1e-9, "raise"), (share, "fold")]:
        assert strategies.nash(heads_up_view(cards(name), draw, (200, 200))).kind == kind


def test_nash_plays_the_smaller_stack_as_it_was_before_the_blinds():
    # K2o is a push at 10 big blinds and a fold at 20.
    for stacks, kind in [((200, 400), "raise"), ((400, 200), "raise"), ((400, 400), "fold")]:
        assert strategies.nash(heads_up_view("Kh2d", 0.5, stacks)).kind == kind
    assert heads_up_view("Kh2d", 0.5, (400, 200)).effective_stack == 200
