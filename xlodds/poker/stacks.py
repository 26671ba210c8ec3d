"""Reading stacks as a lobby lists them, where `18 x 25bb` is 18 stacks of 25 big blinds."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from xlodds import limits
from xlodds.containers import flat_list, is_container, plain_value
from xlodds.errors import UnreadableError, blaming, quoted
from xlodds.poker.amounts import Amount, is_blank, read_amount, read_amounts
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


def read_stacks(stacks: Stacks, big_blind: float | None = None) -> list[float | None]:
    """A stack for each seat, and None for an empty one. One text alone may list them all.

    >>> read_stacks(["6.2k", None, "t2,000", "2.5bb"], big_blind=400)
    [6200.0, None, 2000.0, 1000.0]
    >>> read_stacks("2 x 1.2M, 900k")
    [1200000.0, 1200000.0, 900000.0]
    """
    seats = [stacks] if isinstance(stacks, str) else flat_list(stacks, "stacks")
    if len(seats) == 1 and isinstance(seats[0], str):
        with blaming("stacks"):
            return [*_each_stack(list(_terms(seats[0], big_blind)))]
    return read_amounts("stack", seats, "stacks", big_blind)


def read_others(
    others: Others, at_this_table: int, big_blind: float | None = None
) -> tuple[float, ...]:
    """The stacks of those who are not in the hand. A blank or 0 is nobody.

    >>> read_others(["2x1,050, 900", None, 40], 6)
    (1050.0, 1050.0, 900.0, 40.0)
    """
    given = flat_list(others, "others") if is_container(others) else [plain_value(others)]
    cells = [cell for cell in given if not is_blank(cell)]
    with blaming("others"):
        terms = [term for cell in cells for term in _terms_in(cell, len(cells) > 1, big_blind)]
    return _each_stack([(count, stack) for count, stack in terms if stack], at_this_table)


def _each_stack(terms: list[tuple[int, float]], more: int = 0) -> tuple[float, ...]:
    limits.at_most(MAX_STACKS, more + sum(count for count, _ in terms), "stacks")
    return tuple(stack for count, stack in terms for _ in range(count))


def _terms_in(cell: Any, is_listed: bool, big_blind: float | None) -> Iterable[tuple[int, float]]:
    """In a list with a cell for each stack, 12,500 is one of them."""
    if isinstance(cell, str) and not (is_listed and _ONE_NUMBER.fullmatch(plain(cell))):
        return _terms(cell, big_blind)
    return [(1, read_amount("a stack", cell))]


def _terms(text: str, big_blind: float | None) -> Iterator[tuple[int, float]]:
    """How many stacks there are of each size."""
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
        yield int(term[1] or 1), read_amount("a stack", term[2], big_blind)
