from decimal import Decimal

import pytest

from benchmarks.dealt_hands import dealt_hands
from tests.histories.writing import RUNOUT, SAMPLES, as_ggpoker, sample, stars, three_way_all_in

TABLE = {"Ann": 100, "Bob": 100, "Cy": 100}
BLINDS = "Ann: posts small blind $1 / Bob: posts big blind $2 / "


def test_random_hands_to_the_cent(read):
    deals = list(dealt_hands(300, all_in_chance=0.05))
    hands, skipped = read("".join(deal.text for deal in deals))
    assert not skipped
    assert sum(hand.adjusted != hand.net for hand in hands) > 30
    for deal, hand in zip(deals, hands, strict=True):
        assert hand.net == {p: Decimal(deal.won[p] - deal.paid[p]) / 100 for p in deal.players}
        assert abs(sum(hand.adjusted.values()) + Decimal(deal.rake) / 100) < 1e-5


@pytest.mark.parametrize(
    ("posts", "paid"),
    [
        ("Cy: posts small & big blinds $3 / Cy: checks", 3),
        ("Cy: posts small blind $1 / Cy: calls $2", 3),
        ("Cy: posts big blind $2 / Cy: checks", 2),
        ("Cy: posts the ante $2 / Cy: calls $2", 4),
    ],
)
def test_dead_money_does_not_count_towards_a_call(hand, posts, paid):
    play = f"{posts} / Ann: raises $8 to $10 / Bob: folds / Cy: folds"
    ending = f"Uncalled bet ($8) returned to Ann / Ann collected ${4 + paid} from pot"
    assert hand(stars(TABLE, f"{BLINDS}{play} / {ending}")).net == {
        "Ann": 2 + paid,
        "Bob": -2,
        "Cy": -paid,
    }


def test_a_straddle_is_a_total_and_not_a_raise(hand):
    play = "Cy: straddle $4 / Cy: straddle $8 / Ann: folds / Bob: folds / Cy collected $5 from pot"
    played = hand(as_ggpoker(stars(TABLE, play), "Total pot $5 | Rake $0"), "Cy")
    assert played.net["Cy"] == 3
    assert [a[2:4] for a in played.actions[2:4]] == [("straddle", 4), ("straddle", 4)]
    assert not any(times for times, _ in played.stats["Cy"].values())


def test_a_cash_drop_is_part_of_the_pot(hand):
    play = "Cash Drop to Pot : total $20 / Cy: folds / Ann: folds / Bob collected $21 from pot"
    played = hand(as_ggpoker(stars(TABLE, play), "Total pot $22 | Rake $1"))
    assert (played.pot, played.rake, played.net["Bob"]) == (22, 1, 20)


def test_a_tax_may_not_be_a_further_deduction(hand):
    assert hand(sample("ggpoker.txt").replace("Tax $0", "Tax $0.40")).rake == 3


def test_an_uncalled_bet_smaller_than_the_rake_needs_ipoker_to_say(read, hand):
    text = sample("ipoker.xml").replace('sum="£60"', 'sum="£21"').replace("107.50", "68.50")
    assert read(text).skipped[0].reason.startswith("Unclear")
    for setting, net in ("true", 33.5), ("false", 32.5):
        said = f"<uncalled_bet_enabled>{setting}</uncalled_bet_enabled><mode>"
        assert hand(text.replace("<mode>", said)).net["Ann"] == net


@pytest.mark.parametrize("name", SAMPLES)
def test_a_hand_that_pays_out_too_much_is_skipped(read, name):
    text = sample(name)
    for won in "107.50", "67.50", "67,50", "70.50 from":
        text = text.replace(won, "9" + won)
    hands, [skipped] = read(text)
    assert not hands
    assert skipped.reason.startswith("Does not balance")


@pytest.mark.parametrize(
    ("name", "right", "wrong", "reason"),
    [
        ("pokerstars.txt", "collected $67.50", "collected $67.49", "Does not balance"),
        ("ggpoker.txt", "collected $67.50", "collected $67.49", "Does not balance"),
        ("pokerstars.txt", "bet ($40)", "bet ($41)", "not the uncalled one"),
        ("pokerstars.txt", "Ann collected", "Cy collected", "winner is not in the hand"),
        ("pokerstars.txt", "Bob: folds", "", "neither calls nor folds"),
        ("pokerstars.txt", "$120.25", "$30", "stack"),
        ("pokerstars.txt", "[2c]", "[Ah]", "dealt twice"),
        ("pokerstars.txt", "Hold'em No", "6+ Hold'em No", "not in the game's deck"),
        ("pokerstars.txt", "Hold'em No Limit", "Razz Limit", "game that we do not know"),
        ("pokerstars.txt", "Hold'em No", "Split Hold'em No", "game that we do not know"),
        ("pokerstars.txt", "*** HOLE CARDS ***", "Hand cancelled", "Cancelled"),
        ("pokerstars.txt", "*** SUMMARY ***", "", "Cut off"),
        ("pokerstars.txt", "*** SUMMARY ***", "*** ZUSAMMENFASSUNG ***", "Unknown language"),
        ("ggpoker.txt", "Cy: checks", "Cy: pay premium of all-in insurance ($1)", "insurance"),
        ("888.txt", "Ann collected", "Ann did not show", "No pot is awarded"),
        ("888.txt", "67,50", "37,50", "Does not balance"),
        ("888.txt", "Ks, 9h, 4h", "Ks, 9h", "flop"),
        ("winning-old.txt", "Player Bob folds", "Player  folds", "name is blank"),
        ("888.txt", "Bob folds", "Bob posts small blind [0,50 $]", "posts twice"),
        ("888.txt", "Ann calls [8 $]", "Ann calls [4 $]\nAnn calls [4 $]", "twice in a row"),
        ("winning-old.txt", "Bets: 0.50", "Bets: 0.60", "printed total"),
        ("ggpoker.txt", "folded on the Turn", "lost, EV Cashout ($9)", "other cash-outs"),
        ("pokerstars.txt", "folded on the Turn", "lost (cashed out).", "other cash-outs"),
        ("ipoker.xml", "</game>", "", "Cut off"),
        ("ipoker.xml", 'type="5"', 'type="99"', "action that we do not know"),
        ("pokernow.csv", "-- ending hand #7 --", "", "Cut off"),
    ],
)
def test_a_bad_hand_is_skipped_with_its_reason_and_the_rest_go_on(read, name, right, wrong, reason):
    others = three_way_all_in() if name.endswith(".txt") else ""
    hands, [skipped] = read(sample(name).replace(right, wrong) + others)
    assert len(hands) == bool(others)
    assert reason in skipped.reason
    assert skipped.hand_id


def test_a_lost_call_does_not_pass_for_a_smaller_rake(read, hand):
    text = sample("888.txt").replace("Bob folds", "Bob calls [2,50 $]")
    text = text.replace("Cy checks", "Bob folds\nCy checks")
    assert hand(text).net["Bob"] == -3
    [skipped] = read(text.replace("Bob calls [2,50 $]\n", "")).skipped
    assert skipped.reason == "Damaged: a player neither calls nor folds"


def test_a_side_pot_needs_a_winner(read):
    play = f"Cy: calls $2 / Ann: raises $1 to $3 / Bob: calls $1 {RUNOUT} Cy collected $6 from pot"
    text = stars({"Ann": 3, "Bob": 3, "Cy": 2}, play, rake=2)
    assert read(text).skipped[0].reason == "Damaged: nobody wins the side pot"
