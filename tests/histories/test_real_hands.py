"""Against real hands whose results other programs found."""

import json
from collections import Counter
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import pytest
from ftfy import guess_bytes

from tests.histories.slow_statistics import slow_statistics
from xlodds import read_hands, read_tournaments


def listed(path):
    return [json.loads(line, parse_float=Decimal) for line in path.read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def folder(shared_data):
    return shared_data / "histories"


@pytest.fixture(scope="module")
def histories(folder):
    return read_hands(folder.glob("*/*"))


@pytest.fixture(scope="module")
def pairs(folder, histories):
    """Each hand as we read it, and as it is listed."""
    ours = {(Path(hand.file), hand.hand_id): hand for hand in histories.hands}
    return [(ours[folder / e["file"], e["hand_id"]], e) for e in listed(folder / "expected.jsonl")]


@pytest.mark.slow
def test_every_net_is_right(pairs):
    assert len(pairs) == 725
    for hand, expected in pairs:
        for field in "site", "hero", "pot", "rake", "net":
            assert getattr(hand, field) == expected[field], (expected["file"], field)
        assert (hand.currency == "tournament chips") == expected["tournament"]


def test_the_other_fields_differ_only_where_the_listing_is_wrong(pairs):
    differences = Counter(
        (hand.site, hand.time.year, field)
        for hand, expected in pairs
        for field in ("game", "big_blind", "board")
        if getattr(hand, field) != expected[field]
    )
    assert differences == {
        ("ignition", 2012, "board"): 19,  # listed with no board, as these have no FLOP heading
        ("ipoker", 2011, "big_blind"): 6,  # listed with a limit game's big bet
        ("ipoker", 2016, "big_blind"): 1,  # no blind is posted, and we give the ante
        ("winamax", 2016, "game"): 2,  # the header says Hi/Lo
    }


def listed_flags(hand):
    """The hero's statistics, under the names that the listing has for them."""
    stats = hand.stats.get(hand.hero, {})
    did = {key for key, (times, _) in stats.items() if times}
    return {key: key in did for key in ("vpip", "pfr", "three_bet")} | {
        "walk": bool(hand.hero in hand.stats and not stats.keys() & {"vpip", "wtsd"}),
        "three_bet_chance": "three_bet" in stats,
        "saw_flop": "wtsd" in stats,
        "showdown": "wtsd" in did,
        "won_showdown": "wsd" in did,
    }


def test_the_heros_statistics(pairs):
    differences = Counter(
        (name, theirs)
        for hand, expected in pairs
        for name, theirs in expected.get("hero_stats", {}).items()
        if listed_flags(hand)[name] != theirs
    )
    # In these the hero faced an all-in and could not raise, which the listing counts as a chance.
    assert differences == {("three_bet_chance", True): 9}


def test_the_rarer_hands_and_formats(shared_data):
    folder, differences = shared_data / "more-histories", Counter()
    for expected in listed(folder / "expected.jsonl"):
        hands, skipped = read_hands(folder / expected["file"])
        [hand] = [hand for hand in hands if hand.hand_id == expected["hand_id"]]
        assert not skipped
        assert (hand.currency == "tournament chips") == expected["tournament"]
        assert hand.before_rake == (expected["kind"] in ("no-rake-line", "all-in-or-fold-omaha"))
        for field in "site", "game", "hero", "big_blind", "board", "pot", "net", "shown":
            if expected[field] is not None and getattr(hand, field) != expected[field]:
                differences[expected["kind"], field] += 1
        assert (
            sum(hand.net.values()) + hand.rake == sum(expected["net"].values()) + expected["rake"]
        )
    assert differences == {
        ("no-rake-line", "net"): 3,  # listed after the rake that the next hand's stacks reveal
        ("all-in-or-fold-omaha", "board"): 1,  # listed without its flop
        ("flop-reordered", "shown"): 1,  # the same cards, in the order shown and not as dealt
    }


@pytest.fixture(scope="module")
def every_pair(shared_data, pairs):
    folder = shared_data / "more-histories"
    ours = {(Path(hand.file), hand.hand_id): hand for hand in read_hands(folder).hands}
    more = listed(folder / "expected.jsonl")
    return pairs + [(ours[folder / e["file"], e["hand_id"]], e) for e in more]


def has_cash_out(expected):
    return "cash-out" in str(expected)


def test_the_actions_add_up_to_what_each_player_paid(every_pair):
    assert len(every_pair) == 871
    for hand, expected in every_pair:
        paid = Counter()
        for action in hand.actions:
            paid[action.player] += action.amount
            assert (
                action.all_in
                or action.action in ("fold", "return")
                or paid[action.player] < hand.stacks[action.player]
            )
        bounties = expected.get("bounty_in_net", {})
        won = {p: net + paid[p] - bounties.get(p, 0) for p, net in expected["net"].items()}
        folded = {action.player for action in hand.actions if action.action == "fold"}
        assert not any(won[player] for player in folded), expected["file"]
        if not has_cash_out(expected):
            assert min(won.values()) >= 0, expected["file"]
            assert sum(won.values()) == expected["pot"] - expected["rake"], expected["file"]


@pytest.mark.slow
def test_every_players_statistics_agree_with_a_slow_count(every_pair):
    for hand, expected in every_pair:
        if not has_cash_out(expected):  # where a net does not tell who won the pot
            assert hand.stats == slow_statistics(hand), expected["file"]


def test_the_tournament_of_a_hand(every_pair):
    unnamed = {
        (hand.site, bool(hand.tournament_id))
        for hand, expected in every_pair
        if bool(hand.tournament_id) != expected["tournament"]
    }
    assert unnamed == {("pokernow", False), ("winning", False)}  # the latter before 2019


def test_the_summaries(shared_data):
    folder = shared_data / "more-histories"
    tournaments, skipped = read_tournaments(folder / "summaries", "Hero")
    ours = {Path(played.file): played for played in tournaments}
    assert (len(ours), skipped) == (35, [])
    for expected in listed(folder / "summaries.jsonl"):
        for field in "site", "tournament_id", "currency", "buy_in", "entrants", "place", "prize":
            assert getattr(ours[folder / expected["file"]], field) == expected[field], expected[
                "file"
            ]
    assert {path.name for path, played in ours.items() if played.bounties_left_out} == {
        *("summary-5.txt", "summary-6.txt")
    }


def test_the_hands_and_summaries_with_a_sites_oddities(shared_data):
    folder = shared_data / "skipped-histories"
    oddities = listed(folder / "expected.jsonl")
    assert (len(oddities), len({expected["kind"] for expected in oddities})) == (31, 19)
    for expected in oddities:
        read = read_hands if "net" in expected else read_tournaments
        played, skipped = read(folder / expected["file"])
        assert (len(played), skipped) == (1, []), expected["file"]
        fields = "hand_id", "tournament_id", "big_blind", "game", "currency", "rake", "net"
        for field in expected.keys() & {*fields, "buy_in", "entrants", "place", "prize"}:
            wanted = expected[field]
            if field == "net" and "nets_add_to" in expected:  # the site's figures are rounded
                wanted = pytest.approx(wanted, abs=25)
                assert sum(played[0].net.values()) == 0
            assert getattr(played[0], field) == wanted, expected["file"]


def test_every_refusal_has_its_reason(folder, histories):
    words = {"cancelled": "Cancelled", "truncated": "Cut off", "no": "No pot", "blank": "is blank"}
    reasons = {(Path(file), hand_id): reason for file, hand_id, reason in histories.skipped}
    for refused in listed(folder / "refused.jsonl"):
        expected = words.get(refused["reason"].split("-")[0], "Damaged")
        assert expected in reasons.pop((folder / refused["file"], refused["hand_id"]))
    assert not reasons


@pytest.mark.slow
def test_a_zip_of_them_with_crlf_in_another_order_agrees(folder, histories, tmp_path):
    with ZipFile(tmp_path / "all.zip", "w") as archive:
        for number, path in enumerate(sorted(folder.glob("*/*"), reverse=True)):
            lines = guess_bytes(path.read_bytes())[0].splitlines()
            archive.writestr(str(number), "\r\n".join(lines))
    assert read_hands(tmp_path / "all.zip").hands == histories.hands


@pytest.mark.parametrize(
    ("hand_id", "player", "fee"),
    [("213326978771", "Hero", "0.61"), ("231645858339", "Player0", "0.07")],
    ids=["short deck", "six-card Omaha with a side pot"],
)
def test_pokerstars_cashes_out_at_our_equity_less_its_fee(histories, hand_id, player, fee):
    [hand] = [hand for hand in histories.hands if hand.hand_id == hand_id]
    assert abs(hand.net[player] + Decimal(fee) - hand.adjusted[player]) < Decimal("0.02")
