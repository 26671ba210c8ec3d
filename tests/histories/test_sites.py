import re
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest

from tests.histories.writing import SAMPLES, sample, stars
from xlodds import read_hands
from xlodds.histories.games import game_name


@pytest.mark.parametrize("name", SAMPLES)
def test_every_layout_gives_the_same_hand(hand, name):
    played = hand(sample(name))
    rake = 0 if name == "pokernow.csv" else 3
    assert played.site == name.split(".")[0].removesuffix("-old")
    assert list(played.net.values()) == [35.5 - rake, -0.5, -35]
    assert played.adjusted == played.net
    assert (played.game, played.big_blind, played.board) == ("nl-holdem", 1, "Ks9h4h2c")
    assert (played.pot, played.rake) == (70.5, rake)
    assert played.time == datetime(2024, 3, 9, 21, 5, 7)
    assert played.hero == next(iter(played.net))
    assert (played.shown[played.hero], played.positions[played.hero]) == ("AhTh", "BTN")
    assert [(a.action, a.amount) for a in played.actions[2:]] == [
        *[("raise", 3), ("fold", 0), ("call", 2), ("check", 0), ("bet", 4), ("raise", 12)],
        *[("call", 8), ("bet", 20), ("raise", 60), ("fold", 0), ("return", -40)],
    ]
    currencies = {
        "winamax": "EUR",
        "ipoker": "GBP",
        "pokernow": "PokerNow cash",
        "coinpoker": "USDT",
    }
    assert played.currency == currencies.get(played.site, "USD")


@pytest.mark.parametrize("name", ["pokerstars.txt", "winamax.txt", "winning-old.txt", "888.txt"])
@pytest.mark.parametrize(
    "bob", ["Ann b", "x: folds", "Ann calls", "a (1) [b]", "42", "Zoë", "Seat"]
)
def test_a_name_may_hold_anything(hand, name, bob):
    assert hand(sample(name).replace("Bob", bob)).net == {"Ann": 32.5, bob: -0.5, "Cy": -35}


@pytest.mark.parametrize(
    ("name", "cash", "tournament"),
    [
        ("pokerstars.txt", ":  Hold'em", ": Tournament #9, $5+$0.50 USD Hold'em"),
        ("ggpoker.txt", ": Hold'em", ": Tournament #9, Daily PLO (Bounty) $5 Hold'em"),
        ("winamax.txt", "CashGame", 'Tournament "Sunday" buyIn: 4.50€ + 0.50€ level: 2'),
        ("winning.txt", "1001 - ", "1001 - $5,000 GTD Tournament #9 - "),
        ("winning-old.txt", "(JP)", "(JP), Table 3"),
    ],
)
def test_tournament_chips_are_not_money(hand, name, cash, tournament):
    played = hand(sample(name).replace(cash, tournament))
    assert (played.currency, played.game) == ("tournament chips", "nl-holdem")


def test_888_writes_tournament_chips_as_dollars(hand):
    text = sample("888.txt").replace("Table Vega II 6 Max", "Tournament #9 $1 - Table #2")
    assert hand(text.replace("67,50", "70,50")).currency == "tournament chips"


def test_play_money_is_not_money(hand):
    assert hand(sample("888.txt").replace("Real Money", "Practice Play")).currency == "play money"
    assert hand(sample("pokerstars.txt").replace("$", "").replace(" USD", "")).currency == (
        "play money"
    )


def test_pokernow_chips_are_cash_only_if_players_buy_in(hand):
    log = sample("pokernow.csv").replace(".00)", ")").replace(".25)", ")")
    assert hand(log).currency == "tournament chips"
    buy_in = '"The player ""Bob @ b2"" joined the game with a stack of 80.",2024-03-09,1\n'
    assert hand(log + buy_in).currency == "PokerNow chips"


def test_pokernow_needs_a_hero_unless_the_cards_are_shown(hand):
    log = sample("pokernow.csv").replace("shows a A♥, 10♥", "leaves")
    assert (hand(log).hero, hand(log).shown) == (None, {})
    assert hand(log, "ann").shown == {"Ann @ a1": "AhTh"}


def pokernow_log(*hands):
    """The sample hand in whole chips, once for each list of changes to it."""
    header, *rows = sample("pokernow.csv").replace(".00)", ")").replace(".25)", ")").splitlines()
    log = [header]
    for number, changes in reversed(list(enumerate(hands, 1))):
        text = re.sub(r",(\d{15})$", rf",{number}\1", "\n".join(rows), flags=re.MULTILINE)
        for old, new in [("#7", f"#{number}"), *changes]:
            text = text.replace(old, new)
        log.append(text)
    return "\n".join([*log, '"The player ""Bob @ b2"" joined the game with a stack of 80.",0,1'])


@pytest.mark.parametrize(
    ("big_blinds", "currency"),
    [("1 2 2 3", "tournament chips"), ("1 2", "PokerNow chips"), ("1 2 3 2", "PokerNow chips")],
)
def test_pokernow_blinds_that_keep_rising_are_a_tournaments(read, big_blinds, currency):
    levels = [[("big blind of 1.00", f"big blind of {size}")] for size in big_blinds.split()]
    hands, _ = read(pokernow_log(*levels))
    assert [hand.currency for hand in hands] == [currency] * len(levels)


def test_a_pokernow_hero_is_followed_to_a_new_id(read):
    login = 'The player ""Ann @ z9"" changed the ID from a1 to z9 because authenticated login.'
    later = [("Ann @ a1", "Ann @ z9"), ("shows a A♥, 10♥", "leaves")]
    hands, _ = read(pokernow_log([], later) + f'\n"{login}",0,2')
    assert [hand.hero for hand in hands] == ["Ann @ a1", "Ann @ z9"]


@pytest.mark.parametrize(
    ("own", "flop", "turn"),
    [
        ("AHerz, THerz", "KPik, 9Herz, 4Herz", "2Kreuz"),
        ("Eh, Th", "Ks, 9h, 4h", "2c"),
        ("Тh, Th", "Кs, 9h, 4h", "2c"),  # noqa: RUF001
        ("Ac, Tc", "Kp, 9c, 4c", "2t"),
    ],
    ids=["German", "Swedish", "Russian", "Spanish"],
)
def test_888_writes_cards_in_the_clients_language(hand, own, flop, turn):
    text = sample("888.txt").replace("Ah, Th", own).replace("Ks, 9h, 4h", flop)
    assert hand(text.replace("[ 2c ]", f"[ {turn} ]")) == hand(sample("888.txt"))


def test_a_spanish_hand_with_only_hearts_and_diamonds_is_told_by_its_file(read):
    red = sample("888.txt").replace("Ah, Th", "Ac, Tc").replace("Ks, 9h, 4h", "Kd, 9c, 4c")
    spanish = red.replace("1001", "1002").replace("[ 2c ]", "[ 2t ]")
    assert read(red).hands[0].shown == {"Ann": "AcTc"}
    assert read(red + spanish).hands[0].shown == {"Ann": "AhTh"}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_card_that_cannot_be_read_skips_the_hand(read, name):
    hands, [skipped] = read(re.sub(r"\bAh\b|A♥|HA", "Zq", sample(name)))
    assert not hands
    assert skipped.reason.startswith("A card that we cannot read")


def test_a_coinpoker_splash_goes_to_the_winner(hand):
    text = sample("coinpoker.txt").replace("Bob: posts", "SPLASH dropped ₮5\nBob: posts")
    assert hand(text.replace("70.50", "75.50")).net["Ann"] == 37.5


def test_open_hand_history_as_other_programs_write_it(read, hand):
    text = sample("ohh.ohh")
    in_totals = text.replace('"amount": 2}', '"amount": 3}').replace('"amount": 8', '"amount": 12')
    assert hand(in_totals) == hand(text.replace("67.50", "67.50000000000001")) == hand(text)
    assert len(read(f"[{text}, {text.replace('1001', '1002')}]").hands) == 2
    in_tournament = '"tournament": true, "tournament_info": {"tournament_number": 9}, "currency"'
    played = hand(text.replace('"currency"', in_tournament))
    assert (played.currency, played.tournament_id) == ("tournament chips", "9")


def test_a_trackers_export_is_not_counted_beside_the_sites_own_copy(hand):
    exported = sample("ohh.ohh").replace("A Home Game", "PokerStars")
    (path := Path(hand(exported).file).with_name("own.txt")).write_text(
        sample("pokerstars.txt"), "utf-8"
    )
    assert [played.site for played in read_hands(path.parent).hands] == ["pokerstars"]


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ('"players"', '"people"', 'lacks "players"'),
        ("120.25", '"many"', "wrong kind of value"),
        ("120.25", "NaN", "wrong kind of value"),
        ("120.25", "1e999", "not an amount"),
        ('"Check"', '"Dance"', "action that we do not know"),
        ("]\n}}", "", "cut off"),
        ('"win_amount"', '"cashout_amount": 9, "win_amount"', "cash-out"),
    ],
)
def test_a_bad_open_hand_history_is_skipped(read, right, wrong, reason):
    [skipped] = read(sample("ohh.ohh").replace(right, wrong)).skipped
    assert reason in skipped.reason


def test_a_colon_after_the_total_pot(hand):
    text = sample("pokerstars.txt")
    assert hand(text.replace("Total pot", "Total pot:")) == hand(text)


def test_another_brand_is_not_filed_under_ggpoker(read, hand):
    assert hand(sample("pokerstars.txt").replace("PokerStars", "PPPoker")).site == "pppoker"
    for brand in "KKPoker", "Run It Once Poker":
        assert not read(sample("pokerstars.txt").replace("PokerStars", brand)).hands


def test_a_pokernow_log_that_a_spreadsheet_has_saved(hand):
    log = sample("pokernow.csv")
    rounded = re.sub(r",\d{15}", ";1,71E+14", log).replace('",2024', '";2024')
    assert hand(rounded.replace("entry,at,order", "sep=;\nEntry;At;Order")) == hand(log)


@pytest.mark.parametrize(
    ("words", "game"),
    [
        ("6+ Hold'em No Limit", "nl-shortdeck"),
        ("Six Plus Holdem NL", "nl-shortdeck"),
        ("PLO-5", "pl-omaha5"),
        ("6 Card Omaha Pot Limit", "pl-omaha6"),
        ("Omaha H/L(Fixed Limit)", "fl-omaha-hilo"),
        ("Pot Limit OmahaHL", "pl-omaha-hilo"),
        ("Holdem L $3/$6", "fl-holdem"),
        ("Omaha (NL postflop)", "plnl-omaha"),
    ],
)
def test_the_names_of_games(words, game):
    assert game_name(words) == game


@pytest.mark.parametrize(
    ("game", "stakes"),
    [("Hold'em Limit", "$2/$4 USD"), ("HORSE", "Hold'em Limit, $2/$4 USD")],
)
def test_a_limit_games_header_gives_the_bets(hand, game, stakes):
    play = "Ann: folds / Bob collected $2 from pot"
    played = hand(stars({"Ann": 50, "Bob": 50}, play, game=game, stakes=stakes))
    assert (played.game, played.big_blind) == ("fl-holdem", 2)


def test_old_bovada_marks_no_streets(hand):
    lines = sample("ignition.txt").splitlines()
    played = hand("\n".join(line for line in lines if "FLOP" not in line and "TURN" not in line))
    assert (played.board, list(played.net.values())) == ("Ks9h4h2c", [32.5, -0.5, -35])


def test_ignition_prints_a_short_blind_as_an_all_in(hand):
    played = hand("""Bovada Hand #5 TBL#1 HOLDEM No Limit - 2014-01-02 03:04:05
        Seat 1: Small Blind [ME] ($5 in chips)
        Seat 2: Big Blind ($0.20 in chips)
        Small Blind [ME] : Small Blind $0.10
        Big Blind : All-in $0.20
        *** HOLE CARDS ***
        Small Blind [ME] : Folds
        Big Blind : Hand result $0.30
        *** SUMMARY ***""")
    assert (played.big_blind, played.net["Big Blind"]) == (Decimal("0.25"), Decimal("0.10"))
