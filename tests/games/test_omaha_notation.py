import contextlib
import random
import tracemalloc
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from xlodds import LimitError, OddsError, UnreadableError, combos, in_range
from xlodds.hosts.headless import evaluate
from xlodds.poker.games import GAMES
from xlodds.poker.omaha import hand_sets
from xlodds.poker.seats import read_range_in
from xlodds.sheet import ErrorValue

PLO4 = GAMES["plo4"]

# Counts by brute force over all 270,725 hands.
# fmt: off
COUNTS = {
    270_725: ["*", "****", "random", "100%"], 1: ["AsAhKsKh", "As Ah Ks Kh", "[A♠ A♥ 10♠ K♥]"],
    76_145: ["A", "Ax"], 6_961: ["AA", "AA**", "AAxx", "aaxx", "(AA)"],
    17_316: ["AK", "AK**", "A:K"],
    36: ["AAKK", "AA:KK", "JT98ds"], 256: ["JT98", "J1098"], 20_825: ["As"],
    1_225: ["AsKs", "AsKs**"], 69_667: ["hh"], 11_686: ["As*s"], 4_894: ["AxKx"],
    864: ["AxAyxy", "AA$ds", "AA:xxyy", "AA**ds", "AAxxds", "AA : $ds"], 36_504: ["$ds", "xxyy"],
    158_184: ["$ss", "xxyz"], 44_616: ["$ts"], 2_860: ["$ms"], 28_561: ["$rb", "wxyz"],
    4_392: ["AA$ss"], 913: ["AA$rb"], 6: ["AAKKds", "AAKKr", "(AK)(AK)"],
    24: ["AAKKss", "(AK)AK"], 144: ["JT98ss"], 12: ["(AJ)(T9)", "(AKQ)J"], 87_685: ["RR"],
    82_368: ["RRON"], 2_808: ["RROO"], 432: ["AARR"], 183_040: ["$np", "!RR"],
    20_775: ["QQ+", "QQxx+"],
    27_628: ["TT-77"], 1_024: ["JT98-8765"], 1_536: ["9876+"], 4_845: ["[A-T][A-T][A-T][A-T]"],
    720: ["AA[K-T][K-T]"], 31_784: ["A[2,3]", "A[2, 3]"], 18_320: ["A[2-5][2-5]"],
    13_886: ["AA,KK", "AA, KK", "AA or KK", "AA\nKK"], 6_768: ["AA!AAA"], 5_853: ["KK!A"],
    1_722: ["(AA,KK):$ds", "(AA,KK)$ds"], 7_819: ["AA,KK:$ds"], 10_423.5: ["AA@50,KK", "AA:0.5,KK"],
    1.5: ["As Ah Ks Kh@50, Qs Qh Js Jh", "AsAhKsKh:0.5\nQsQhJsJh"], 0: ["none", "AA,AA@0"],
    2: ["AsAhKsKh QsQhJsJh", "[As,Ah,Ks,Kh] [Qs,Qh,Js,Jh]"], 2_449: ["AsKs,AhKh", "AsKs; AhKh"],
    3_672: ["AsKs,AhKh,AdKd"], 1_108: ["KK:(As,Ah,Ad,Ac)"], 72: ["JT98ds-T987ds"],
    0.000095: ["AsAhKsKh:9.5e-05", "As Ah Ks Kh: 9.5E-05", "AsAhKsKh@9.5e-03"],
    1e-10: ["AsAhKsKh:1e-10"], 2_560: ["$0g", "$0G"], 6_912: ["$1g"], 6_144: ["$2g"],
    268_216: ["$nt", "$NT"], 360: ["$0g$ds", "$0g:xxyy"], 1_820: ["$B$B$B$B", "$b$b$b$b"],
}
# fmt: on


@pytest.mark.parametrize(
    ("text", "count"), [(text, count) for count, texts in COUNTS.items() for text in texts]
)
def test_counts(text, count):
    assert combos(text, game="plo4") == pytest.approx(count, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        *[("Axx", r"Ax\*x or A"), ("AAx", r"AAx\*x or AA"), ("xx", r"\*x\*x or \*")],
        *[("Axxx", r"Ax\*x\*x or A"), ("xxxx", r"\$ms or \*"), ("AKs", "AxKx"), ("AKo", "AxKy")],
        *[("Axs", r"Ax\*x"), ("AAds", r"AA\$ds"), ("AAss", r"AA\$ss"), ("(AK)", "AK or AxKx")],
        *[("AA:15%", "AA@15 or 15%:AA"), ("AA KK", "comma"), ("AA $ds", "colon")],
        *[("AK+", "both ends"), ("AJ+", "both ends"), ("[A-5]", r"\[A,2,3,4,5\]")],
        *[("[AA]", "AA!AAA"), ("$low", "not know"), ("15%6h", "Cannot read"), ("$3g", "not know")],
        *[("#n1", "Cannot read"), ("@SET", "Cannot read"), ("(AK)(AK),AAKK", "rainbow")],
        *[("AAKKQ", "has 5 cards"), ("AsAs", "twice"), ("AK-QT", "not a span"), ("25", "25%")],
        *[("AA@150", "more than 100%"), ("(AA,KK", "brackets"), ("AA:0,75", "decimal point")],
        *[("AKs-ATs", "AxKx"), ("JT98ds-8765", "same suits"), ("AA,KK,!AAA", "after a comma")],
        *[("AAKK:ds", r"AAKK:\$ds or AAKK:\*d\*s"), ("AAKK:r", r"AAKK:\$rb or AAKK:\*")],
        *[("KK,AA!DS", r"AA!\$ds or"), ("(AA,KK):ds", r"write \$ds or"), ("AA:ts", "AA:Ts")],
        ("KK[As,Ah,Ad,Ac]", "List ranks"),
    ],
)
def test_refusals_suggest_a_spelling(text, advice):
    with pytest.raises(UnreadableError, match=advice):
        combos(text, game="plo4")


@pytest.mark.parametrize("game", ["plo4", "plo5"])
@pytest.mark.parametrize(
    "text", ["AAKKs", "AAKKo", "AKQJs", "AAs", "AAo", "AKs", "Axs", "AAr", "AA:ds", "AAKK:r", "AAx"]
)
def test_every_suggested_spelling_names_some_hands(text, game):
    with pytest.raises(UnreadableError) as refusal:
        combos(text, game=game)
    for advice in str(refusal.value).rstrip(".").partition(": write ")[2].split(" or "):
        assert combos(advice.split()[0], game=game) > 0


@pytest.mark.parametrize(
    ("text", "same"),
    [
        *[("AA:hh", "AA:*h*h"), ("AA:ss", "AA:*s*s"), ("aa:ts", "AA:Ts"), ("AA$nt", "AA!AAA")],
        *[("$R", "A,K,Q,J,T"), ("$B", "A,K,Q,J"), ("$F", "K,Q,J"), ("$N", "K,Q,J,T,9")],
        *[("$M", "T,9,8,7"), ("$Z", "6,5,4,3,2"), ("$L", "A,8,7,6,5,4,3,2"), ("$W", "A,5,4,3,2")],
        *[("$Ms", "[T-7]s"), ("Ax$Fx", "AxKx,AxQx,AxJx"), ("AA$F", "AAK,AAQ,AAJ")],
        *[("$op", "RR!RRR!RROO"), ("AA$tp", "AARR"), ("AA$s", "AA!$rb"), ("$o", "!$ms")],
    ],
)
def test_spellings_of_the_same_hands(text, same):
    assert read_range_in(text, PLO4) == read_range_in(same, PLO4)


@pytest.mark.slow
@pytest.mark.parametrize("spelled", ["".join, " ".join])
def test_an_exported_list_may_be_longer_than_a_cell(spelled):
    shuffler = random.Random(1)
    hands = [tuple(sorted(shuffler.sample(oracle.DECK, 4))) for _ in range(3000)]
    rows = [(hand, shuffler.random() ** 4) for hand in hands]
    text = ",".join(f"{spelled(hand)}:{weight!r}" for hand, weight in rows)
    weights = dict(rows)  # as in a range, the last weight of a hand counts
    assert len(weights) < len(rows)
    assert combos(text, game="plo4") == pytest.approx(sum(weights.values()))
    assert in_range("".join(hands[0]), text, "plo4") == weights[hands[0]]
    no_aces = sum(weight for hand, weight in weights.items() if "A" not in ranks(hand))
    assert combos(f"{text},A@0,AsAhAdAc", game="plo4") == pytest.approx(no_aces + 1)


@pytest.mark.slow
def test_the_limit_on_a_list_is_stated():
    with pytest.raises(LimitError, match="10,000,000"):
        combos("AsAhKsKh," * 1_200_000, game="plo4")


@pytest.mark.parametrize(
    "formula",
    [
        '=TABLEEQUITY("AA@"&SEQUENCE(2000)/20,,,,,,"plo6")',
        '=EQUITY("AA","RxOyNzRw@"&SEQUENCE(2000)/20,,,,,,"plo")',
        '=COMBOS(REPT("RxOyNzRwOxNy,",2500),,"plo6")',
        '=COMBOS(REPT("RxOx,",2500),,"plo6")',
        '=COMBOS(REPT("random,",4000),,"plo6")',
    ],
)
def test_what_is_too_large_is_refused_before_any_hand_is_looked_at(formula, monkeypatch):
    monkeypatch.delattr(hand_sets, "every_hand")
    assert evaluate(formula).cells[0][0] is ErrorValue.NUM


def test_a_long_list_of_ranges_keeps_the_hands_of_only_a_few():
    tracemalloc.start()
    ranges = [read_range_in(f"AA@{weight}", GAMES["plo5"]) for weight in range(1, 101)]
    assert {held.count for held in ranges} == {6 * 17_296 + 4 * 1_128 + 48}
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size < 25 * 2_598_960 / 8


def test_five_and_six_cards():
    for game in "plo5", "plo6":
        with pytest.raises(UnreadableError, match=r"AAKK\$ds"):
            combos("AAKKds", game=game)
    with pytest.raises(UnreadableError, match="not ranked"):
        combos("15%", game="plo6")
    assert combos("*", game="plo6") == 20_358_520
    assert combos("AAxxx", "As", "plo5") == 3 * 17_296 + 1_128  # two or three of the three aces


def suit_lengths(hand):
    return sorted((sum(card[1] == suit for card in hand) for suit in "cdhs"), reverse=True)


def ranks(hand):
    return "".join(card[0] for card in hand)


RULES = {
    "$ds": lambda hand: suit_lengths(hand)[1] >= 2,
    "$ss": lambda hand: suit_lengths(hand)[0] >= 2 > suit_lengths(hand)[1],
    "$ts": lambda hand: suit_lengths(hand)[0] == 3,
    "RR!A": lambda hand: len(set(ranks(hand))) < len(hand) and "A" not in ranks(hand),
    "[A-T][Q-8]h": lambda hand: any(
        a[0] in "AKQJT" and b[0] in "QJT98" and b[1] == "h" and a != b for a in hand for b in hand
    ),
    "[K-T]x[4-]x": lambda hand: any(
        a[1] == b[1] and a[0] in "432" and b[0] in "KQJT" for a, b in combinations(hand, 2)
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("size", [5, 6])
@pytest.mark.parametrize("text", RULES)
def test_random_hands_are_in_a_range_exactly_if_they_follow_its_rule(text, size):
    shuffler = random.Random(text)
    for _ in range(60):
        hand = sorted(shuffler.sample(oracle.DECK, size), key=oracle.DECK.index)
        assert in_range("".join(hand), text, "omaha") == RULES[text](hand), hand


@pytest.mark.slow
@pytest.mark.parametrize("game", ["plo4", "plo4-hilo", "plo5", "plo5-hilo"])
def test_percentages(game):
    def share(text):
        return combos(text, game=game) / combos("*", game=game)

    assert [share("15%"), share("5%-15%")] == pytest.approx([0.15, 0.10], abs=1e-3)
    assert share("15%!AA") + share("15%:AA") == pytest.approx(share("15%"))
    best = "AsAh2s3h" if "hilo" in game else "AsAhTsTh"
    assert in_range(best + "Kd" * ("5" in game), "2%", game) == 1
    assert in_range("9999", "90%", game) == 0


def test_the_low_changes_the_order():
    assert [in_range("As2h3d5c", "20%", game) for game in ("omaha", "o8")] == [0, 1]


PIECES = [*"AKT92hsxyRO*+-:!@%.,$ []()", "10", "ds", "$ds", "AsAhKsKh", "0.5", "[A-T]", "(AK)"]


@pytest.mark.slow
@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_is_read_or_refused_with_our_own_error(text):
    with contextlib.suppress(OddsError):
        assert 0 <= combos(text, game="plo4") <= 270_725
