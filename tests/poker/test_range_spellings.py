"""Ranges as other tools export them and as people type them."""

import random

import pytest

from tests import oracle
from xlodds import UnreadableError, combos, read_range
from xlodds.poker.typed_text import read_number
from xlodds.sheet import FUNCTIONS, ErrorValue

RANKS = "AKQJT98765432"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("10.3%, 55+ ATs+ AJo+ KTs+ QTs+ JTs", "55+,ATs+,AJo+,KTs+,QTs+,JTs"),
        ("10% 55+ ATs+ AJo+ KTs+ QTs+ JTs", "55+,ATs+,AJo+,KTs+,QTs+,JTs"),
        ("2.6% (QQ+, AK)", "QQ+,AK"),
        ("5% 22-99 AK", "22+,AK,AJs+,KQs"),
        ("15%\nAx\nTT", "Ax;TT;15%"),
        ("10%\r\n55+ ATs+ AJo+ KTs+ QTs+ JTs", "55+;ATs+;AJo+;KTs+;QTs+;JTs;10%"),
        ("10% 55+ ATs+ AJo+\nKTs+ QTs+ JTs", "55+,ATs+,AJo+,KTs+,QTs+,JTs"),
        ("6%, 22+", "22+,ATs+,KQs,AQo+"),
        ("7%, 22+, AK", "22+;AK;7%"),
        ("10.5%, 55+ ATs+ AJo+ KTs+ QTs+ JTs", "55+;ATs+;AJo+;KTs+;QTs+;JTs;10.5%"),
        ("AA, 80%(AKs), KK", "AA,KK,AKs:0.8"),
        ("JJ, 0.8(QQ+, KJs)", "JJ,QQ+:0.8,KJs:0.8"),
        ("22(AK)", "22,AK"),
        *((typed, "AhAs,KhKs") for typed in ["Ah As, Kh Ks", "[Ah As] [Kh Ks]", "Ah As\nKh Ks"]),
        ("A5-A2s", "A5s,A4s,A3s,A2s"),
        ("A4s-", "A4s,A3s,A2s"),
        ("44- AK", "44,33,22,AK"),
        ("66- 44", "66,55,44"),
        ("TT+!AA", "TT,JJ,QQ,KK"),
        ("AA,TT+ ! (AA,KK)!TT:0.5", "AA,QQ:0.5,JJ:0.5"),
        ("QQ+,AK,!AA", "QQ,KK,AK"),
        ("!AA", "random,AA:0"),
        ("A-J suited+, KQ offsuit, QT+ suited, 98 off", "AJs,AQs,AKs,KQo,QTs,QJs,98o"),
        ("A5-A4 Suited", "A5s,A4s"),
        ("#Range0#AA,99:0.75", "AA,99:0.75"),
        ("\U0001f0b1\U0001f0ba \U0001f0ad\U0001f0de", "AhTh,QsKc"),
    ],
)
def test_same_range(typed, clean):
    assert read_range(typed) == read_range(clean)


@pytest.mark.parametrize(
    ("typed", "count"),
    {"*": 1326, "Ah*": 51, "As?": 51, "Ah xx": 51, "AhXh": 12, "*h*h": 78, "A*": 198}.items(),
)
def test_wildcards(typed, count):
    assert combos(typed) == count


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(
            (typed, "is an Omaha hand")
            for typed in ["Ah As Kh Ks", "[Kd Td 5d Jc]", "A♥,A♠,K♥,K♠,2♦", "QQ+, Ah-As-Kh-Ks"]
        ),
        ("80% (AKs)", "weight or the best hands"),
        ("80%(AKs", "not closed"),
        ("2.6%(QQ+,AK)", "could be the size"),
        ("80%(AKs:0.5)", "keep just one"),
        ("T9s-", "lower kickers or lower connectors"),
        ("QQ+ AK !AA", "takes nothing out"),
        ("#Range0#AA #Range1#KK", "Cannot read"),
        *((typed, "Cannot read") for typed in ["A*s", "XXs", "AxKx"]),
    ],
)
def test_what_could_be_read_in_two_ways_is_refused(typed, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_range(typed)


@pytest.mark.parametrize(
    ("typed", "number"),
    {
        "$12.50": 12.5,
        "30 €": 30,
        "-£1,500": -1500,
        "0.125": 0.125,
        "2.50": 2.5,
        "2.5000": 2.5,
    }.items(),
)
def test_amounts(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize("typed", ["2.500", "2.500 €", "12,50 €", "$", "$5$"])
def test_doubtful_amounts_are_refused(typed):
    with pytest.raises(UnreadableError, match=r"could be 2.5 or 2500|not a number"):
        read_number(typed)


def name_at(row, column, letter=True):
    ranks = RANKS[min(row, column)] + RANKS[max(row, column)]
    return ranks + ("" if row == column or not letter else "s" if row < column else "o")


def chart(weights, cell):
    return [[cell(r, c) if (r, c) in weights else None for c in range(13)] for r in range(13)]


def with_headings(cells):
    return [[None, *RANKS], *([rank, *row] for rank, row in zip(RANKS, cells, strict=True))]


def spellings(weights):
    """The same range, given by its weight in each cell of the chart, in every accepted form."""
    named = {name_at(*place): weight for place, weight in weights.items()}
    sizes = {name: {"s": 4, "o": 12}.get(name[-1], 6) for name in named}
    share = sum(sizes[name] * weight for name, weight in named.items()) / 13.26
    terms = [f"{name}:{weight}" for name, weight in named.items()]
    left_out = [name_at(r, c) for r in range(13) for c in range(13) if (r, c) not in weights]
    yield f"{share:.1f}%, " + " ".join(terms)
    yield "#Range1#" + ",".join(terms)
    yield ", ".join(f"{100 * weight:g}%({name})" for name, weight in named.items())
    yield ", ".join(f"{weight}({name})" for name, weight in named.items())
    yield ", ".join(terms).replace("s:", " suited:").replace("o:", " offsuit:")
    yield f"*!({','.join(left_out)})," + ",".join(term for term in terms if term[-2:] != ":1")
    yield [[name, weight] for name, weight in named.items()]
    yield [["Hand", "Weight"], *([name, f"{weight:.0%}"] for name, weight in named.items())]
    for cells in (
        chart(weights, lambda *place: float(weights[place])),
        chart(weights, lambda *place: f"{name_at(*place, letter=False)}:{weights[place]}"),
        chart(weights, lambda *place: f"{name_at(*place)}:{weights[place]}"),
    ):
        yield cells
        yield with_headings(cells)
        yield with_headings(cells)[1:]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_a_range_reads_back_the_same_in_every_form(seed):
    shuffler = random.Random(seed)
    places = shuffler.sample([(r, c) for r in range(13) for c in range(13)], 2 + 8 * seed)
    weights = {place: shuffler.choice([1, 1, 0.5, 0.25]) for place in places}
    expected = {}
    for high in oracle.DECK:
        for low in oracle.DECK[: oracle.DECK.index(high)]:
            place = RANKS.index(high[0]), RANKS.index(low[0])
            if weight := weights.get(place if high[1] == low[1] else place[::-1]):
                expected[high + low] = weight
    for spelling in spellings(weights):
        ((text,),) = FUNCTIONS["RANGETEXT"](spelling, "wizard").cells
        found = {hand: float(weight) for hand, weight in (t.split(": ") for t in text.split(","))}
        assert found == expected, spelling


BARE = chart({(0, 0), (0, 1), (0, 2), (1, 0), (12, 12)}, lambda *at: name_at(*at, letter=False))


def test_a_chart_of_names_and_a_weighted_list_are_one_opponent():
    def equity(villains):
        return FUNCTIONS["EQUITY"]("QhQd", villains).cells

    numbers = [[22.0 if cell == "22" else cell for cell in row] for row in BARE]
    assert equity(numbers) == equity("AA,AK,AQs,22")
    assert equity([["AA", 1.0], [55.0, 0.14], [None, None]]) == equity("AA,55:0.14")
    assert len(FUNCTIONS["HEADSUP"]("QhQd", [["AA", 0.5]]).cells) == 2


def test_a_chart_says_for_itself_which_side_is_suited():
    flipped = chart({(0, 1), (2, 0)}, lambda r, c: "AKo" if r < c else "AQ")
    assert FUNCTIONS["RANGETEXT"](flipped).cells == (("AQs,AKo",),)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (chart({(0, 0), (0, 1), (5, 0)}, lambda r, _: "F" if r else "R"), 'B2:N14="R"'),
        ([["AA", "AK", "AQ", "KJ", *[None] * 9], *BARE[1:]], "row 1, column 4"),
        ([row[:12] for row in BARE], "not 13 × 12"),
        ([["AA", 1.0], ["KK", None]], "row 2"),
        ([["AA", 1.0], ["KK", 75.0]], "row 2"),
        ([["Ah", "As", "Kh", "Ks"]], "Omaha hand"),
    ],
)
def test_doubtful_cells_are_refused(cells, cause):
    answer = FUNCTIONS["COMBOS"](cells)
    assert answer.cells == ((ErrorValue.VALUE,),)
    assert cause in answer.causes[0]
