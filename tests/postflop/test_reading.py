"""Spots, sizes and lines as people type them, and the errors when they cannot be read."""

import pytest

import xlodds
from tests.postflop.cells import TOY, block, call, failure, frequencies, padded, table
from xlodds.solvers.postflop import problem

TURN = TOY | {"Board": "Qs9d7c4h"}


@pytest.fixture
def no_solving(monkeypatch):
    monkeypatch.setattr(problem, "train", lambda *_: pytest.fail("It started to solve."))


def chips(spot, line=""):
    return {action: row["Chips"] for action, row in table(spot, line).items()}


def test_labels_in_any_order_and_case_with_blank_rows_and_values():
    messy = [
        ["  stack: ", "100"],
        [],
        ["BOARD", "Q♠", "9d 7c", "4h", "2s"],
        ["Rake cap"],
        ["Lock"],
        ["ip", "KK"],
        ["allin threshold", ""],
        ["Pot", "$10"],
        ["river IP bets", 0.75],
        ["oop", "AA", "33"],
    ]
    assert table(padded(messy), "", "combo") == table(block(TOY), "", "combo")


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        (0.33, [3.3]),
        (33, [3.3]),
        (5, [50]),
        (6, [0.6]),
        ("75%; 33 %", [3.3, 7.5]),
        ("0.5 pot 150% All-in", [5, 15, 100]),
        ("pot, 100%, 1", [10]),
        ("2000%, allin", [100]),
        ("None", []),
        ("33,75", [3.3, 7.5]),
        ("a", [100]),
        ("B33, b150%", [3.3, 15]),
        ("¾ pot, 1½ pot", [7.5, 15]),
        ("5c, 12.5 chips, 33%", [3.3, 5, 12.5]),
        ("e, 2e", [100]),
        ("1/2 pot, 3/4, 6 pot", [5, 7.5, 60]),
    ],
)
def test_bet_sizes(typed, amounts):
    assert list(chips(block(TOY | {"Bets": typed})).values()) == pytest.approx([0, *amounts])


def test_raise_sizes_are_lifted_to_a_full_raise_and_named_for_what_they_are():
    spot = block(TOY | {"Bets": "50%", "Raises": "3x, 60%, 1.5x, 300% pot"})
    raises = {"raise 2x": 10, "raise 3x": 15, "raise 60%": 5 + 0.6 * 20, "raise 300%": 5 + 3 * 20}
    assert chips(spot, "bet") == {"fold": 0, "call": 5} | raises
    assert chips(spot, "bet, raise 1.5x") == chips(spot, "bet, raise 2x")


@pytest.mark.slow
def test_geometric_bets_are_an_equal_share_of_the_pot_and_end_all_in():
    """Three bets of the pot turn 10 into 270, and two into 90."""
    flop = TOY | {"Board": "Qs9d7c", "Stack": 130, "Bets": "e", "Raises": "none"}
    bets = [chips(block(flop), line) for line in ("", "b c 2h", "b3e c 2h e c 4s")]
    assert [list(each.values())[1] for each in bets] == pytest.approx([10, 30, 90])
    assert list(bets[2]) == ["check", "allin"]
    assert chips(block(flop | {"Stack": 40, "Bets": "2e"})) == pytest.approx(
        {"check": 0, "bet 2e": 10}
    )
    raised = block(TURN | {"Stack": 85, "Bets": "50%", "Raises": "2e"})
    assert chips(raised, "b")["raise 2e"] == pytest.approx(5 + 20)


def test_a_size_in_chips_is_named_so_and_in_a_line_5c_is_a_card():
    spot = block(TURN | {"Bets": "5c", "Raises": "12c"})
    assert chips(spot, "bet 5 chips") == {"fold": 0, "call": 5, "raise 12 chips": 12}
    assert "write 5 chips" in failure("SOLVE", spot, "bet 5c")
    assert chips(spot, "x x 5c") == {"check": 0, "bet 5 chips": 5}


def test_amounts_may_name_their_unit():
    for unit in "{}bb", "{} BB", "${}", "{} €":
        amounts = {"Pot": unit.format(10), "Stack": None, "Effective stack": unit.format("100.00")}
        assert table(block(TOY | amounts | {"Rake cap": "none"})) == table(block(TOY))


def test_the_raise_cap_counts_the_raises_on_a_street():
    spot = block(TURN | {"Bets": "10%", "Raise cap": 1})
    assert list(chips(spot, "b r")) == ["fold", "call"]
    assert list(chips(spot, "b r c 2c b")) == ["fold", "call", "raise 3x"]


def test_donk_bets_have_their_own_sizes_and_streets():
    def leads(labels, line):
        return list(chips(block(TURN | {"Raises": "none"} | labels), line))[1:]

    assert leads({"Donk bets": "25%"}, "x b c 2c") == ["bet 25%"]
    assert leads({"Donk bets": "25%"}, "x x 2c") == leads({"Donk bets": "no"}, "") == ["bet 75%"]
    mixed = {"Donk bets": "no", "River donk bets": "yes", "Aggressor": "IP"}
    assert (leads(mixed, ""), leads(mixed, "x b c 2c")) == ([], ["bet 75%"])


def test_pio_counts_the_chips_of_every_street():
    spot = block(TURN | {"Bets": "50%, 100%", "Raises": "none"})
    assert (
        chips(spot, "r:0:b5:c:2c:c:b15") == chips(spot, "b5:c:2c:b1/2") == {"fold": 0, "call": 10}
    )


@pytest.mark.parametrize("size", ["2/3 pot", "66%", "67%"])
def test_two_thirds_by_any_name(size):
    spot = block(TOY | {"Bets": f"50%, {size}"})
    lines = ["bet 2/3"] + ["b66", "b67"] * ("/" in size)
    assert {round(chips(spot, line)["call"]) for line in lines} == {7}


def test_the_all_in_threshold():
    """A bet of 80 leaves 20 behind, with 170 in the pot."""
    spot = TOY | {"Bets": "800%"}
    assert chips(block(spot | {"All-in threshold": 0.11})) == {"check": 0, "bet 800%": 80}
    assert chips(block(spot | {"All-in threshold": 0.12})) == {"check": 0, "allin": 100}


def test_both_beat_a_street_which_beats_a_player():
    sizes = {"Bets": 0.1, "IP bets": 0.2, "River bets": 0.3, "OOP river bets": 0.4}
    spot = block(TURN | sizes | {"Raises": "none"})
    bets = [list(chips(spot, line))[-1] for line in ("", "x", "x x 2c x", "x x 2c")]
    assert bets == ["bet 10%", "bet 20%", "bet 30%", "bet 40%"]
    by_place = {"": "10%", "ip": 0.2, "River": [30], "oop river": "40%"}
    solved = xlodds.solve("AA,33", "KK", "Qs9d7c4h", 10, 100, bets=by_place, raises="none")
    assert [solved.at(line).actions[-1] for line in ("", "x", "x x 2c x", "x x 2c")] == bets


@pytest.mark.slow
def test_with_no_donk_bets_oop_checks_after_calling():
    spot = block(TURN | {"Donk bets": "no"})
    assert frequencies(spot, "x b c 2c") == {"check": 1}
    assert list(chips(spot, "b c 2c")) == ["check", "bet 75%"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "x b75 c 2c x",
        "X-B75-C-2C-X",
        "xb75c2cx",
        "checks; bets 7.5; calls; [2♣]; checks",
        "check > bet 75% pot > call / 2c / check",
        "x, bet 7.5bb, c, 2c, x",
        "x, bet to 7.5, c, 2c, x",
        "X-R7.5-C-2c-X",
        "r:0:c:b7.5:c:2c:c",
        "x, bet 3/4, c, 2c, x",
        "x, bet ¾ pot, c, 2c, x",
        "x, bet $7.50, c, 2c, x",
        [["check", "b75", "call"], [None, "2c", "check"]],
    ],
)
def test_short_forms_of_a_line(line):
    spot = block(TURN | {"Bets": "33.3%, 75%", "Raises": "none"})
    expected = table(spot, "check, bet 75%, call, 2c, check", "combo")
    assert table(spot, line, "combo") == expected


@pytest.mark.parametrize("shove", ["RAI", "raise to all-in", "raises (all in)", "raiseallin"])
def test_a_raise_all_in_is_one_action(shove):
    spot = block(TOY | {"Raises": "3x, allin"})
    assert table(spot, f"X-B75-{shove}", "combo") == table(spot, "x, b75, allin", "combo")
    assert "KsKh" in table(spot, f"X-B75-{shove}", "combo")


def test_a_large_share_is_taken_as_text():
    spot = block(TOY | {"Bets": "none", "Rake": "30% pot", "Accuracy": "5% of the pot"})
    assert [row["EV"] for row in table(spot, "", "player").values()] == pytest.approx([3.5, 3.5])


@pytest.mark.slow
def test_a_long_war_of_least_raises_stays_finite():
    """A tenth of the pot gets a bluff for every 11 value bets, and 10 calls in 11."""
    solved = xlodds.solve("AA,33", "KK", "Qs9d7c4h2s", 10, 200, bets="10%", raises="1.01x")
    assert solved.ev[0] == pytest.approx(5 + 5 / 11, abs=0.01)


@pytest.mark.parametrize("tiny", [1e-30, 1e-300])
def test_tiny_weights_count_by_their_ratios(tiny):
    aces, treys, kings = (xlodds.read_range(hands).weights for hands in ("AA", "33", "KK"))
    spot = "Qs9d7c4h", 10, 10
    scaled = xlodds.solve(xlodds.Range(tiny * (aces + treys)), xlodds.Range(tiny * kings), *spot)
    assert scaled.ev == pytest.approx(xlodds.solve("AA,33", "KK", *spot).ev)
    mixed = xlodds.solve(xlodds.Range(tiny * aces + treys), "KK", *spot)
    assert mixed.ev == xlodds.solve("33", "KK", *spot).ev


def test_a_number_may_be_rounded_and_a_size_that_became_all_in_keeps_its_name():
    spot = block(TOY | {"Bets": "33.3%, 2000%"})
    assert chips(spot, "b33")["call"] == chips(spot, "bet 3.3")["call"] == pytest.approx(3.33)
    assert chips(spot, "bet 2000%") == chips(spot, "shove") == {"fold": 0, "call": 100}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("b50", '"b50" could be bet 25% or bet 50%'),
        ("bet", '"bet" could be bet 25% or bet 50%'),
        ("bet 60%", "OOP can check, bet 25% (50 chips) or bet 50% (100 chips)."),
        ("x, call", "After check, IP can check, bet 25%"),
        ("x 2c", '"2c" is not in the tree'),
        ("x x x", "the line needs the river card"),
        ("x x Qs", "#N/A Qs is on the board already"),
        ("b25 f 2c", "After bet 25%, fold, the hand is over"),
        ("b25 f", 'only a table by "player"'),
        ("x x", 'only a table by "card" or "player"'),
        ("x x *", "Only a lock's line may have *"),
        ("x, chekc", 'Cannot read "chekc"'),
    ],
)
def test_a_bad_line_is_refused_before_any_solve(line, cause, no_solving):
    spot = block(TURN | {"Pot": 200, "Stack": 900, "Bets": "25%, 50%"})
    assert cause in failure("SOLVE", spot, line)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ({"OOP": "none"}, "#N/A spot: OOP's range is empty"),
        ({"IP": "QsQh"}, "IP's range has no hand left on Qs9d7c4h2s"),
        ({"OOP": "AsAh", "IP": "AsKs,AhKh"}, "#N/A spot: The ranges cannot meet"),
        ({"OOP": "AsAh,JJ:0.000001", "IP": "AsKs,KK:0.000001"}, "almost never meet"),
        ({"OOP": "AKx"}, "#VALUE! spot: OOP: "),
        ({"OOP": "AAKK$ds"}, "The solver is for hold'em only"),
        ({"Pot": None, "Stack": None}, "needs a value for Pot, Stack"),
        ({"Pot": 0}, "The pot must be more than 0"),
        ({"Stack": -1}, "#NUM! spot: The stack must be from 0"),
        ({"Board": "Qs9d"}, "a board of 3 to 5 cards"),
        ({"Stak": 5}, '"Stak" is not a label of a spot: did you mean Stack?'),
        ({"IP rivr raises": "3x"}, "did you mean IP river raises?"),
        ({"pot": 5}, "Pot is given twice"),
        ({None: "33%"}, '"33%" has no label'),
        ({"Bets": "33%, big"}, '"big" is not a size for bets'),
        ({"Bets": "33/75"}, '"33/75" is not a size'),
        ({"Bets": "12,5%; 37,5%"}, '"12,5" could be one size or two'),
        ({"Bets": "1,25 pot"}, '"1,25" could be one size or two'),
        ({"Bets": "1,25"}, '"1,25" could be one size or two'),
        ({"Bets": "1 1/2 pot"}, '"1 1/2" could be one size or two'),
        ({"Bets": "5, 10, 25"}, "5 could be 5% or 5 pots"),
        ({"Bets": "5, 10, 25%"}, "5 could be 5% or 5 pots"),
        ({"Bets": "25%, 5"}, "5 could be 5% or 5 pots"),
        ({"Bets": "1 .5 pot"}, "could be one size or two"),
        ({"Bets": "9" * 400}, "too large a size"),
        ({"Raises": ", ".join(f"{n}%" for n in range(1, 501))}, "500 sizes are too many"),
        ({"Accuracy": 0.1}, "could be 10% or 0.1%, which needs its % sign. For 10%, write it as"),
        ({"Accuracy": "0.05"}, 'write it as text: "5% pot"'),
        ({"Rake": 0.3}, "could be 30% or 0.3 chips, which goes in Rake cap"),
        ({"Rake": "$0.10"}, 'is a percentage, such as 5%, not "$0.10"'),
        ({"Bets": "B3"}, '"b3" could be chips or a share of the pot'),
        ({"Bets": "4e"}, '"4e" is not a size'),
        ({"Pot": "10bb", "Stack": "$100"}, '"10bb" and "$100" are in different units'),
        ({"Pot": "€10", "Rake cap": "$3"}, "different units"),
        ({"Effective stack": 5}, "Stack is given twice"),
        ({"Raise cap": 1.5}, "The raise cap must be a whole number"),
        ({"Method": "fast"}, "choose full or quick"),
        ({"Aggressor": "BTN"}, "choose oop, ip or none"),
        ({"Raises": "1,5x"}, "could be one size or two"),
        ({"Bets": 46025}, "looks like a date"),
        ({"Bets": "2x"}, "for a bet, write 200%"),
        ({"Bets": 0}, "write none"),
        ({"Raises": 3}, "write 3x or 300%"),
        ({"Raises": "1x"}, "must be above 1"),
        ({"Rake": 5}, "not 500%: write it as in 5%"),
        ({"Accuracy": 0.5}, "not 50%: write it as in 0.5%"),
        ({"Donk bets": "sometimes"}, '"sometimes" is not a size for donk bets'),
        ({"Board": "Qs9d7c", "Bets": "1%", "Raises": "1%"}, "#NUM! The betting tree has over"),
    ],
)
def test_a_bad_spot_is_refused_before_any_solve(labels, cause, no_solving):
    assert cause in failure("SOLVE", block(TOY | labels))


@pytest.mark.parametrize(
    ("locks", "cause"),
    [
        ([["x x * b", "KK", "fold", 1]], '"*" is not in the tree'),
        ([["bet", "KK", "fold", 0.6]], "frequencies of KsKh add up to 60%"),
        ([["", "AA", "bet", 0]], "add up to 0%"),
        ([["", "random", "bet", 1], ["", "overpair", "check", 1]], "AsAh add up to 200%"),
        ([["", "AA", "fold", 1]], 'Lock 1: "fold" is not in the tree'),
        ([["", "KK", "bet", 1]], 'OOP is to act, and has no hand in "KK"'),
        ([["", "top pear", "bet", 1]], "did you mean top pair?"),
        ([["", "AA", "bet", 60]], "write it as in 60%"),
        ([["", "AA", None, 1]], "Give four cells"),
    ],
)
def test_a_bad_lock_is_refused_before_any_solve(locks, cause, no_solving):
    assert cause in failure("SOLVE", block(TOY, *locks))


def test_a_number_beside_a_range_is_never_the_best_hands(no_solving):
    rows = padded([["OOP range", "AA", 0.5], *map(list, list(TOY.items())[1:])])
    assert "could be its weight" in failure("SOLVE", rows)


def test_every_listed_action_leads_where_it_says():
    solved = xlodds.solve("AA,33", "KK", "Qs9d7c4h2s", 10, 100, bets="33.3%", raises="1.5x,3x")
    lines = [""]
    for line in lines:
        here = solved.at(line)
        lines += (further := [f"{line}, {action}" for action in here.actions])
        assert len({solved.at(each).pot for each in further}) == len(further)
    assert len(lines) > 100


def test_blanks_and_empty_lists_in_python():
    spot = "AA,33", "KK", "Qs9d7c4h2s", 10, 100
    assert xlodds.solve(*spot, raises=[], locks=None).at("bet").actions == ["fold", "call"]
    locked = xlodds.solve(*spot, locks=[("bet", "", "fold", None)])
    assert locked.at("bet").to_frame()["Frequency"][0] == 1


def test_a_label_is_not_taken_for_omahas_notation():
    assert "Omaha" not in failure("SOLVE", block(TOY | {"Pot": "ten"}))


def test_a_lock_takes_a_filter_and_its_blanks_mean_every_hand_and_always():
    hands = table(block(TOY, [None, "top pair+", "check", None]), "", "combo")
    assert hands["AsAh"]["check"] == 1
    assert frequencies(block(TOY, ["bet", None, "raise", None]), "bet")["raise 3x"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["SOLVE", "", "hand"], "choose action, combo, class, card or player"),
        (["SOLVE", "", "card"], "needs a line that ends a street"),
        (["SOLVE", "", "combo", "fold"], '"fold" is not a column'),
        (["SOLVEGRID", "", "call"], "OOP can check or bet 75%"),
        (["SOLVEGRID", "", "", "gain"], "choose frequency, ev, equity, weight or action"),
        (["SOLVERANGE", "", "hero"], "choose oop or ip"),
    ],
)
def test_other_bad_arguments_are_refused_before_any_solve(arguments, cause, no_solving):
    assert cause in failure(arguments[0], block(TOY), *arguments[1:])


def test_python_gives_what_cells_give():
    locks = [("x", "KK", "bet", 0.5), ("x", xlodds.read_range("KK"), "check", "50%")]
    solved = xlodds.solve("AA,33", "KK", "Qs9d7c4h2s", 10, 100, rake="5%", rake_cap=1, locks=locks)
    cells = block(
        TOY | {"Rake": 0.05, "Rake cap": 1}, ["x", "KK", "bet", 0.5], ["x", "KK", "check", 0.5]
    )
    assert solved.at("x b").to_frame().to_numpy().tolist() == call("SOLVE", cells, "x b")
    assert [[ev] for ev in solved.ev] == call("SOLVE", cells, "", "player", "ev")
