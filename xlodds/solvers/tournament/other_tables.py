"""Reading the stacks at other tables, where `18x25` is 18 stacks of 25."""

import re
from collections.abc import Iterable, Iterator

from xlodds import limits
from xlodds.containers import flat_list, is_container, plain_value
from xlodds.errors import UnreadableError, quoted
from xlodds.poker.amounts import checked_amount
from xlodds.poker.typed_text import plain, read_number
from xlodds.study.icm import MAX_STACKS

Others = float | str | Iterable[float | str | None] | None

_TIMES = re.compile(r" ?[x×*] ?")
_BETWEEN_TERMS = re.compile(r"[;+\s]+|,(?!\d)|,(?=\d+x)")
# No stack starts with a 0, so in 25,000 and 1,250,000 the commas can only mark thousands.
_SURELY_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:,\d{3})*,0\d\d(?:,\d{3})*(?![\dx])")
_PERHAPS_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}[ ,]\d{3}(?![\dx])")
_TERM = re.compile(r"(\d{1,9})x([\d.]+(?:e-?\d+)?)|([\d.]+)")


def read_others(others: Others, at_this_table: int) -> tuple[float, ...]:
    """A blank or 0 is nobody.

    >>> read_others(["2x1,050, 900", None, 40], 6)
    (1050.0, 1050.0, 900.0, 40.0)
    """
    items = flat_list(others, "others") if is_container(others) else [plain_value(others)]
    terms = [(count, stack) for item in items for count, stack in _terms(item) if stack]
    limits.at_most(MAX_STACKS, at_this_table + sum(count for count, _ in terms), "stacks")
    return tuple(stack for count, stack in terms for _ in range(count))


def _terms(item: float | str | None) -> Iterator[tuple[int, float]]:
    if not isinstance(item, str):
        yield 1, checked_amount("others: a stack", 0 if item is None else item)
        return
    typed = _TIMES.sub("x", plain(item).lower())
    typed = _SURELY_THOUSANDS.sub(lambda number: number[0].replace(",", ""), typed)
    if doubtful := _PERHAPS_THOUSANDS.search(typed):
        raise UnreadableError(
            f"others: {quoted(doubtful[0])} could be one number or two: write thousands with "
            "no comma or space, and put a space after a comma between stacks."
        )
    for text in filter(None, _BETWEEN_TERMS.split(typed)):
        if not (term := _TERM.fullmatch(text)):
            hint = "Put a space after a comma between stacks, and leave out any other comma."
            raise UnreadableError(
                f"others: {quoted(text)} is neither a stack nor a count of stacks, such as 18x25 "
                f"for 18 stacks of 25. {hint * (',' in text)}".strip()
            )
        yield int(term[1] or 1), checked_amount("others: a stack", read_number(term[2] or term[3]))
