"""What one site or format does in a way of its own."""

import json
import re
from decimal import Decimal
from pathlib import Path

import pytest

from tests.histories.writing import RUNOUT, sample, stars
from xlodds.histories.course import effective_stack
from xlodds.histories.pools import pools_of
from xlodds.histories.totals import results_of

STEAL = "Cy: raises $4 to $6 / Ann: folds / Bob: folds / Cy collected $5 from pot"
TABLE = {"Ann": 50, "Bob": 50, "Cy": 50}
# Bob has two outs in 44 cards, so his share of the 98 that is paid out is 4.45, and Ann's 93.55.
ALL_IN = """Cy: folds / Ann: calls $1 / Bob: checks / *** FLOP *** [Ks 9h 4d]
    *** TURN *** [Ks 9h 4d] [2c] / Ann: ALLIN $48 / Bob: ALLIN $48
    *** RIVER *** [Ks 9h 4d 2c] [3d]
    Ann: shows [Ah Kh] / Bob: shows [Qs Qd] / """


@pytest.mark.parametrize(
    ("usual", "odd"),
    [(") - 2024", ") [ADM ID: M0A1] - 2024"), ("PokerStars Hand", "Betfair Hand")],
)
def test_other_headers_of_pokerstars(hand, usual, odd):
    text = sample("pokerstars.txt")
    assert usual in text
    assert hand(text.replace(usual, odd)) == hand(text)


def test_currencies_that_are_written_in_letters(hand):
    rupees = hand(sample("pokerstars.txt").replace("$", "Rs. ").replace(" USD", ""))
    assert (rupees.currency, rupees.net["Ann"], rupees.rake) == ("INR", 32.5, 3)
    kronor = hand(re.sub(r"£([\d.]+)", r"\1kr", sample("ipoker.xml").replace("GBP", "SEK")))
    assert (kronor.currency, kronor.net["Ann"]) == ("SEK", 32.5)


def test_an_ipoker_file_with_another_root(hand):
    text = sample("ipoker.xml")
    assert hand("<root>" + text[text.index("<general>") :]) == hand(text)


def coinpoker(play, pot, rake=0, summary=""):
    text = stars(TABLE, play, rake, summary=summary).replace("pot $0", f"pot ${pot}")
    text = text.replace("PokerStars", "CoinPoker").replace(" Hold'em No Limit", "NLH")
    return text.replace(") - 2024", ") 2024").replace("$", "₮")


def test_coinpokers_tournament_chips_are_not_money(hand):
    title = "Tournament 'Daily PKO: ₮2.20' '963'"
    played = hand(coinpoker(STEAL, 5).replace("₮", "").replace("Table 'Vega'", title))
    assert (played.currency, played.tournament_id) == ("tournament chips", "963")
    assert played.knockout


@pytest.mark.parametrize(
    ("post", "raise_to"), [("AUTOBB $2", 4), ("posts auto big blind $2", 6), ("STRADDLE $4", 6)]
)
def test_coinpokers_extra_blinds(hand, post, raise_to):
    blinds = "Ann: posts small blind $1 / Bob: posts big blind $2"
    play = f"""{blinds} / Cy: {post} / Cy: raises $2 to ${raise_to} / Ann: folds / Bob: calls $4
        *** FLOP *** [Ks 9h 4d] / Bob: folds / Cy collected $13 from pot"""
    assert hand(coinpoker(play, 13)).net == {"Ann": -1, "Bob": -6, "Cy": 7}


@pytest.mark.parametrize(
    ("ending", "ann", "bob"),
    [
        ("Ann collected $92 from pot", 42, -50),
        ("Ann collected $98 from pot / Bob collected $4.25 from pot", 48, -45.75),
        ("Ann collected $92 from pot / Bob collected $4.25 from pot", 42, -45.75),
        ("Ann collected $98 from pot" + " / Bob cashed out the hand for $4.25" * 2, 48, -45.75),
    ],
    ids=["the winner's", "the loser's", "both", "a repeated line"],
)
def test_coinpokers_cash_outs(hand, ending, ann, bob):
    played = hand(coinpoker(ALL_IN + ending, 100, 2))
    assert (played.net, played.rake) == ({"Ann": ann, "Bob": bob, "Cy": 0}, 2)
    assert float(played.adjusted["Bob"]) == pytest.approx(98 * 2 / 44 - 50)
    assert played.stats["Bob"]["wsd"] == (0, 1)


@pytest.mark.parametrize(
    "ending",
    [
        "Ann collected $60 from pot",
        "Bob collected $4.25 from pot",
        "Ann collected $49 from pot / Bob collected $40 from pot",
    ],
)
def test_a_sum_far_from_the_equity_is_no_cash_out(read, ending):
    [skipped] = read(coinpoker(ALL_IN + ending, 100, 2)).skipped
    assert skipped.reason.startswith("Does not balance")


def test_two_equal_cash_outs_count_if_the_summary_adds_them(hand):
    play = ALL_IN + "Ann collected $98 from pot" + " / Bob cashed out the hand for $2" * 2
    summary = "Seat 2: Bob showed [Qs Qd] and cashed out for $4"
    assert hand(coinpoker(play, 100, 2, summary)).net["Bob"] == -46


def partypoker(title, seats, play):
    lines = "".join(f"Seat {seat}: {name} ( {stack} )\n" for seat, (name, stack) in seats.items())
    return (
        f"***** Hand History for Game 1 *****\n{title} - Friday, March 08, 21:00:00 CET 2024\n"
        f"Table Vega (Real Money)\nSeat 2 is the button\n{lines}{play.replace(' / ', chr(10))}\n"
    )


@pytest.mark.parametrize(
    ("seats", "play", "net"),
    [
        ({1: "Bob", 2: "Cy", 10: "Ann"}, "Ann folds / Bob folds / Cy wins 450", [-100, 150, -50]),
        ({1: "Bob", 2: "Cy"}, "Bob folds / Cy wins 450", [-100, 100]),
    ],
)
def test_partypokers_blinds_that_are_not_printed(hand, seats, play, net):
    stacks = {seat: (name, 900) for seat, name in seats.items()}
    play = f"Blinds(50/100) / ** Dealing down cards ** / Cy raises [300] / {play} chips"
    assert list(hand(partypoker("NL Texas Hold'em Trny:9", stacks, play)).net.values()) == net


def test_a_partypoker_player_with_no_seat_line(hand, run):
    seats = {1: ("Cy", "$50 USD"), 3: ("Ann", "$50 USD")}
    play = """Bob has joined the table. / Eve has joined the table.
        Ann posts small blind [$1 USD]. / Bob posts big blind [$2 USD].
        Cy raises [$6 USD] / Ann folds / Bob calls [$4 USD] / ** Dealing Flop ** [ Ks, 9h, 4d ]
        Bob folds / Cy checks / Cy wins $13 USD"""
    played = hand(text := partypoker("$1/$2 USD NL Texas Hold'em", seats, play))
    assert played.net == {"Cy": 7, "Ann": -1, "Bob": -6}
    assert played.positions == {"Cy": "BTN", "Ann": "SB", "Bob": "BB"}
    assert [effective_stack(played, seat) for seat in range(3)] == [25, 25, None]
    Path("t.txt").write_text(text)
    assert json.loads(run("t.txt", "--json")[1])["stacks"] == {"Cy": 50, "Ann": 50, "Bob": None}
    assert "Bob BB ? ?" in " ".join(run("t.txt", "--hand", "1")[1].split())
    assert run("t.txt", "--hero", "Bob")[0] == 0
    assert "not print a player's stack" in run("t.txt", "--hand", "1", "-o", "hand.xlsx")[0]


def test_partypokers_rounded_chips(read, hand):
    seats = {1: ("Bob", 9_000_001), 2: ("Cy", 20_000_000)}
    board = re.sub(r"\*+ (\w+) \*+", lambda street: f"** Dealing {street[1].title()} **", RUNOUT)
    play = f"""Cy posts small blind (500000) / Bob posts big blind (1000000) / Cy calls (500000)
        Bob raises 8000000 to 9000000 / Cy calls (8000002) {board}
        ** Summary ** / Main Pot: 18000000
        Bob balance 18000004, bet 9000001, collected 18000004, net +9000000"""
    text = partypoker("500000/1000000 Tourney Texas Holdem (NL) (Tournament #9)", seats, play)
    played = hand(text)
    assert (played.net, played.rake) == ({"Bob": 9_000_001, "Cy": -9_000_001}, 0)
    assert played.actions[-1][2:] == ("call", 8_000_001, False)
    assert read(text.replace("18000004", "18000400")).skipped


@pytest.fixture
def ohh():
    return json.loads(sample("ohh.ohh"), parse_float=float)["ohh"]


def written(ohh):
    return json.dumps({"ohh": ohh})


def test_a_bonus_is_won_outside_the_pot(hand, ohh):
    ohh["pots"][0]["player_wins"][0]["bonus_amount"] = 20
    played = hand(written(ohh))
    assert (played.net["Ann"], played.adjusted["Ann"], played.rake) == (52.5, 52.5, 3)


@pytest.mark.parametrize("name", ["", None, "Anonymous"])
def test_anonymous_players(hand, ohh, name):
    for player in ohh["players"]:
        player["name"] = name
    played = hand(written(ohh))
    assert (played.hero, list(played.net.values())) == ("Hero", [32.5, -0.5, -35])
    assert not pools_of(results_of([played]))[0].opponents


@pytest.mark.parametrize("amount", [1, 2], ids=["the chips added", "the total"])
def test_a_straddle_from_the_big_blind(hand, ohh, amount):
    actions = ohh["rounds"][0]["actions"]
    [big_blind] = [action for action in actions if action["action"] == "Post BB"]
    straddle = big_blind | {"action": "Straddle", "amount": amount}
    actions.insert(actions.index(big_blind) + 1, straddle)
    actions[-1]["amount"] = 1
    played = hand(written(ohh))
    assert played.net == {"Ann": 32.5, "Bob": Decimal("-0.5"), "Cy": -35}
    assert played.actions[2][1:4] == ("Cy", "straddle", 1)


@pytest.mark.parametrize("order", ["River 3d Turn 5s River 6s", "Turn 5s River 3d River 6s"])
def test_a_second_run_that_gives_only_its_new_cards(hand, ohh, order):
    words = order.split()
    ohh["rounds"] += [
        {"street": street, "cards": [card]}
        for street, card in zip(words[::2], words[1::2], strict=True)
    ]
    assert hand(written(ohh)).board == "Ks9h4h2c3d"
