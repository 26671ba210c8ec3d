import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlodds import LimitError, OddsError, Range, UnreadableError, combos, range_text, read_range
from xlodds.poker.cards import read_cards
from xlodds.poker.range_writer import STYLES

# fmt: off
COUNTS = {
    "22": 6, "AKs": 4, "AKo": 12, "AK": 16, "KA": 16, "AhKh": 1,
    "QQ+": 18, "AJo+": 36, "K9s+": 16, "T9s+": 20,
    "TT-77": 24, "77-TT": 24, "AK-AT": 64, "AKs-87s": 28,
    "Ax": 192, "Axs": 48, "Tx+": 800,
    "random": 1326, "any": 1326, "XX": 1326, "100%": 1326, "none": 0,
    "15%": 200, "5%-15%": 130, "0%": 0,
    "A-Ks": 4, "T-T": 6, "A10s": 4, "1010": 6,
    **{f"Group{n}": count for n, count in enumerate([28, 30, 34, 50, 98, 68, 102, 132], 1)},
    "Group 1-3": 92, "QQ+,AA:0": 12, "Ah Kh": 1, "AhKh QsQd": 2,
    "99:0.75,AK": 20.5,
    "2d2c: 1, 2h2c: 0.5": 1.5,
    "AA,[50]A8s-A2s,K9s[/50]": 22,
    "AA@100,KK@50": 9,
    "{100:AA,KK,28:22,A8o}": 17.04,
    "{99:0.5,AK}": 19,
    "AK:50%": 8, "AA:1.01": 6, "AA:1,22": 12, "AA:0,75s": 4, "AA:0, 75": 16, "AA:5e-1": 3,
    "22, 15%": 206, "(22) (15%)": 206, "{AA,[50]KK[/50]}": 9,
}
# fmt: on


@pytest.mark.parametrize(("text", "count"), COUNTS.items())
def test_combinations(text, count):
    assert combos(text) == pytest.approx(count, abs=1e-12)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *((typed, "KK,QQ") for typed in ["KK or QQ", "KK;QQ", "kk qq", "{KK, QQ}", "KK\nQQ,"]),
        *((typed, "AhKh") for typed in ["[Ah Kh]", "K♥ A♥", "AH-KH", "Ah, Kh", '"ah|kh"']),
        ("TT – 77", "TT,99,88,77"),
        ("K9s+", "K9s,KTs,KJs,KQs"),
        ("T9s+", "T9s,JTs,QJs,KQs,AKs"),
        ("J9o-64o", "J9o,T8o,97o,86o,75o,64o"),
        ("3xs", "32s"),
        ("5%", "88+,AJs+,KQs,AKo"),
        ("top 15 %", "77+,A7s+,K9s+,QTs+,JTs,ATo+,KTo+,QJo"),
        ("group 2", "TT,AQs,AJs,KQs,AKo"),
        ("AA:0.2,AA:0.7", "AA:0.7"),
    ],
)
def test_same_range(typed, clean):
    assert read_range(typed) == read_range(clean)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("AK:50", "write AK:50% or AK:0.5"),
        ("KK:0,75", "write KK:0.75 or KK:0, 75"),
        ("KK:0,5,AA", "write KK:0.5 or"),
        ("22,5%", "write 22.5% or"),
        ("22,50%", "write 22.50% or 22, 50%"),
        ("KK:0,5%", "write KK:0.5% or"),
        ("KK@12,5%", "write KK@12.5% or"),
        ("AK(50%)", "write AK:50%"),
        ("QQ+, AK 50%", "write AK:50%, or AK; 50%"),
        ("QQ+, AK [2.6 %]", "or just AK"),
        ("{50:AA,[20]KK[/20]}", "keep just one"),
        ("25", "write 25% or 52"),
        ("0.15", "write 15%"),
        ("AKs-QTs", "not a span"),
        ("AKs-ATo", "not a span"),
        ("AA-AT", "not a span"),
        ("AAs", "a pair"),
        ("AhAh", "twice"),
        ("AA,Ah", 'Cannot read "Ah"'),
        ("AhKhQsQd", "an Omaha hand"),
        ("AA:", 'Cannot read "AA:"'),
        ("AA:-1", "Cannot read"),
        ("AA:0.5:0.5", "Cannot read"),
        ("50:AA", "Cannot read"),
        ("AA@150", "more than 100%"),
        ("101%", "more than all"),
        ("[50]AA", r"end it with \[/50\]"),
        ("[50]AA[/60]", "no partner"),
        ("[50]AA:0.5[/50]", "keep just one"),
        ("Group9", "1 to 8"),
        (" ", "write random"),
    ],
)
def test_refusals_name_the_cause(typed, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_range(typed)


def test_text_past_the_limit_is_refused():
    assert combos("AA," * 10_922) == 6
    with pytest.raises(LimitError, match="32,767"):
        read_range("AA," * 10_923)


@pytest.mark.parametrize(
    ("style", "text"),
    [
        ("standard", "KK+,AK,A5s-A3s:0.5,7h6h:0.5"),
        ("flopzilla", "AA-KK,AKs,AKo,[50]A5s-A3s,7h6h[/50]"),
        ("oracle", "KK+,AKs,AKo,A5s-A3s@50,7h6h@50"),
        ("equilab", "{100:KK+,AKs,AKo,50:A5s-A3s,7h6h}"),
    ],
)
def test_dialects(style, text):
    assert range_text("AA KK AK [50]A3s A4s A5s 6h7h[/50]", style) == text


def test_connectors_are_never_written_with_a_plus():
    assert range_text("T9s+") == "AKs,KQs,QJs,JTs,T9s"
    assert range_text("2d2c:0.5", "wizard") == "2d2c: 0.5"


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(12))
def test_written_ranges_read_back(style, seed):
    random = np.random.default_rng(seed)
    levels = [0, 1, 0.22, 0.55, 1e-7, *random.random(2)]
    weights = Range.of_grid(random.choice(levels[: 2 + seed % 6], 169)).weights
    weights = np.where(random.random(1326) < [0, 0.02, 1][seed % 3], random.random(1326), weights)
    assert np.abs(read_range(range_text(Range(weights), style)).weights - weights).max() <= 1e-6


USUAL = [
    "22",
    "77+",
    "AK",
    "T9s+",
    "K9o+",
    "A5s-A2s",
    "TT-77",
    "AhKd",
    "random",
    "52",
    "AK+",
    "3s2h",
]


@given(
    st.lists(st.tuples(st.sampled_from(USUAL), st.sampled_from(["", ":0.25", ": 1"])), min_size=1)
)
def test_the_shortcut_for_usual_text_reads_what_the_full_reader_does(terms):
    texts = list(map("".join, terms))
    assert read_range(",".join(texts)) == read_range(";".join(texts) + ";")


PIECES = [
    *"AKQT9210hsdcox+-:@%.,; []/{}()♥e\n\u017f\u212a\u0663",
    *["10", "or", "Group", "random", "0.5", "50", "[50]", "[/50]", "AhKh", "AKs", "top", "e-"],
]


@pytest.mark.slow
@settings(max_examples=1500)
@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.text(max_size=8)))
def test_any_text_is_read_or_refused_with_our_own_error(text):
    with contextlib.suppress(OddsError):
        assert set(read_cards(text)) <= set(range(52))
    with contextlib.suppress(OddsError):
        assert 0 <= combos(text) <= 1326
