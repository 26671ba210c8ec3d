"""Reading stacks as a lobby lists them, where `18 x 25bb` is 18 stacks of 25 big blinds."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from xlodds import limits
from xlodds.containers import flat_list, is_blank, one_or_more
from xlodds.errors import UnreadableError, blaming, quoted
from xlodds.poker.amounts import Amount, read_amount, read_amounts
from xlodds.poker.stack_units import (
    SCALES,
    Term,
    bare_under,
    check_no_unit_is_lost,
    check_others,
    check_table,
    count_of,
)
from xlodds.poker.typed_text import plain

MAX_STACKS = 1_000

Stacks = str | Iterable[Amount]
Others = Amount | Iterable[Amount]

_TIMES = re.compile(r" ?[x×*] ?")
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=(?:k|m|bbs?)\b)")
_BETWEEN_TERMS = re.compile(r"[;+\s]+|,(?!\d)|,(?=\d+x)|(?<=[kmbs]),")
# No stack starts with a 0, so in 25,000 and 1,250,000 the commas can only mark thousands. So they
# do after the t of tournament chips.
_SURELY_THOUSANDS = re.compile(
    r"(?:(?<![\d.,])\d{1,3}(?:,\d{3})*,0\d\d|t\d{1,3})(?:,\d{3})*(?![\dx])"
)
_PERHAPS_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}[ ,]\d{3}(?![\dx])")
_ONE_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+")
_TERM = re.compile(r"(?:(\d{1,9})x)?([t$€£]?[\d.]+(?:e-?\d+)?(?:k|m|bbs?)?)")


def read_stacks(
    stacks: Stacks, others: Others = None, big_blind: float | None = None
) -> tuple[list[float | None], tuple[float, ...]]:
    """A stack for each seat, where None is an empty one, and those who are not in the hand.

    One text alone may list them all. They are read together, since each shows the others' unit.

    >>> read_stacks(["6.2k", None, "t2,000", "2.5bb"], big_blind=400)
    ([6200.0, None, 2000.0, 1000.0], ())
    >>> read_stacks("2 x 1.2M, 900k", ["2x1,050k", None, 40_000])
    ([1200000.0, 1200000.0, 900000.0], (1050000.0, 1050000.0, 40000.0))
    """
    chips, table = _read_seats(stacks, big_blind)
    elsewhere = read_terms(others, big_blind)
    if big_blind and table:
        check_table(table, big_blind)
        with blaming("others"):
            check_others(elsewhere, table, big_blind)
    check_no_unit_is_lost(table + elsewhere, big_blind)
    return chips, each_stack(elsewhere, sum(stack is not None for stack in chips))


def _read_seats(stacks: Stacks, big_blind: float | None) -> tuple[list[float | None], list[Term]]:
    seats = [stacks] if isinstance(stacks, str) else flat_list(stacks, "stacks")
    if len(seats) == 1 and isinstance(seats[0], str):
        with blaming("stacks"):
            terms = _terms(seats[0], big_blind)
        return [*each_stack(terms)], [term for term in terms if term.stack]
    chips = read_amounts("stack", seats, "stacks", big_blind)
    typed = (plain(str(seat)).lower() for seat in seats)
    return chips, [Term(1, stack, text) for stack, text in zip(chips, typed, strict=True) if stack]


def read_terms(others: Others, big_blind: float | None) -> list[Term]:
    cells = [cell for cell in one_or_more(others, "others") if not is_blank(cell)]
    with blaming("others"):
        terms = [term for cell in cells for term in _terms_in(cell, len(cells) > 1, big_blind)]
    return [term for term in terms if term.stack]


def each_stack(terms: list[Term], more: int = 0) -> tuple[float, ...]:
    limits.at_most(MAX_STACKS, more + count_of(terms), "stacks")
    return tuple(term.stack for term in terms for _ in range(term.players))


def _terms_in(cell: Any, is_listed: bool, big_blind: float | None) -> list[Term]:
    """In a list with a cell for each stack, 12,500 is one of them."""
    if isinstance(cell, str) and not (is_listed and _ONE_NUMBER.fullmatch(plain(cell))):
        return _terms(cell, big_blind)
    return [Term(1, read_amount("a stack", cell), str(cell))]


def _terms(text: str, big_blind: float | None) -> list[Term]:
    terms = list(_each_term(text, big_blind))
    if _may_share_the_last_unit(terms, big_blind):
        raise UnreadableError(
            f"In {quoted(text)}, the unit may be the last stack's or every stack's: "
            "give each its own, as in 25bb, 6.2k or t150."
        )
    return terms


def _may_share_the_last_unit(terms: list[Term], big_blind: float | None) -> bool:
    """As in 10, 20, 30 bb, where the bare numbers are much like the last one."""
    if len(terms) < 2 or terms[-1].unit not in SCALES:
        return False
    *earlier, last = terms
    scale = read_amount("a stack", f"1{last.unit}", big_blind)
    is_one_short_stack = last.unit != "bb" and count_of(earlier) == 1
    are_alike = bare_under(10 * last.stack / scale, earlier) == earlier
    return are_alike and scale != 1 and not is_one_short_stack


def _each_term(text: str, big_blind: float | None) -> Iterator[Term]:
    typed = _BEFORE_A_UNIT.sub("", _TIMES.sub("x", plain(text).lower()))
    typed = _SURELY_THOUSANDS.sub(lambda number: number[0].replace(",", ""), typed)
    if doubtful := _PERHAPS_THOUSANDS.search(typed):
        raise UnreadableError(
            f"{quoted(doubtful[0])} may be a list or one number: write thousands with "
            "no comma or space, and put a space after a comma between stacks."
        )
    for word in filter(None, _BETWEEN_TERMS.split(typed)):
        if not (term := _TERM.fullmatch(word)):
            hint = "Put a space after a comma between stacks, and leave out any other comma."
            raise UnreadableError(
                f"{quoted(word)} is neither a stack nor a count of stacks, such as 18x25 "
                f"for 18 stacks of 25. {hint * (',' in word)}".strip()
            )
        yield Term(int(term[1] or 1), read_amount("a stack", term[2], big_blind), term[2])
