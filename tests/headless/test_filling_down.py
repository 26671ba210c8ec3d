"""Formulas that share a parse get the same tree as if each were parsed alone."""

import random

import pytest

from xlodds.hosts.headless import UncomputableError
from xlodds.hosts.headless.formulas import filling_down
from xlodds.hosts.headless.formulas.text import parse

SHARED = [
    "INDEX(HANDEQUITY(A{},B{}:C{}),1,1)",
    "-$A${}%+SUM('My sheet'!XFD{}:A${},Data!A:A)*LOG10(2)",
    'LET(x,A{}#,IF(x>0,{{1,"b"}},(B{},C{})))',
]
NOT_SHARED = [
    'COMBOS("AK,T{}")+A{}',
    "TOTAL{}+A{}",
    "Q{}!A{}",
    "'Q{} 2024'!A{}",
    "SUM(${}:${})",
    "A{}*1E{}",
    'A1000000&"A{}"',
    "Hands[A{}]",
    "A{}+",
]


def outcome(read, text):
    try:
        return read(text, frozenset())
    except UncomputableError as error:
        return str(error)


@pytest.mark.parametrize("shape", SHARED + NOT_SHARED)
def test_the_tree_is_the_parsers(shape):
    source = random.Random(shape)
    for _ in range(20):
        text = shape.format(*(source.choice([1, 9, 10, 99, 999_999, 1_048_577]) for _ in range(3)))
        assert outcome(filling_down.parse_filled_down, text) == outcome(parse, text), text


@pytest.mark.parametrize("shape", SHARED)
def test_a_long_column_is_parsed_twice(shape, monkeypatch):
    parsed = []
    filling_down._shape.cache_clear()
    monkeypatch.setattr(filling_down, "parse", lambda *given: parsed.append(given) or parse(*given))
    for row in range(1, 50):
        filling_down.parse_filled_down(shape.format(row, row + 1, 7), frozenset())
    assert len(parsed) == 2


def test_a_huge_exponent_is_refused_in_words():
    assert "too large" in outcome(parse, "1E1048577")
