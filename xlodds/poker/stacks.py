"""Reading stacks as a lobby lists them, where `18 x 25bb` is 18 stacks of 25 big blinds."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from xlodds import limits
from xlodds.containers import flat_list, is_blank, one_or_more
from xlodds.errors import UnreadableError, blaming, quoted
from xlodds.poker.amounts import MOST_BIG_BLINDS, Amount, amount_text, read_amount, read_amounts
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

_UNIT = re.compile(r"^t|(?:k|m|bb)(?=s?$)")
_SCALES = ("k", "m", "bb")


class Term(NamedTuple):
    """Stacks of one size."""

    players: int
    stack: float
    typed: str

    @property
    def unit(self) -> str:
        """t, k, m or bb, and nothing for a bare number."""
        return "".join(_UNIT.findall(self.typed)[-1:])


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
            terms = _terms(seats[0], big_blind)
        chips: list[float | None] = [*each_stack(terms)]
    else:
        chips = read_amounts("stack", seats, "stacks", big_blind)
        typed = (plain(str(seat)).lower() for seat in seats)
        terms = [Term(1, stack, text) for stack, text in zip(chips, typed, strict=True) if stack]
    if big_blind and any(term.stack >= big_blind for term in terms):
        with blaming("stacks"):
            _check_not_too_short(terms, big_blind)
    return chips


def read_others(
    others: Others, at_this_table: int, big_blind: float | None = None
) -> tuple[float, ...]:
    """The stacks of those who are not in the hand. A blank or 0 is nobody.

    >>> read_others(["2x1,050, 900", None, 40], 6)
    (1050.0, 1050.0, 900.0, 40.0)
    """
    return each_stack(read_terms(others, big_blind), at_this_table)


def read_others_beside(others: Others, table: list[float], big_blind: float) -> tuple[float, ...]:
    """Like `read_others`, where the table's stacks and its blind show what the unit must be."""
    terms = read_terms(others, big_blind)
    with blaming("others"):
        _check_not_too_short(terms, big_blind)
        short = _bare_under(big_blind, terms)
        if _count(short) > max(2, _count(terms) / 2):
            raise _too_short(short, big_blind)
        most = max(MOST_BIG_BLINDS * big_blind, 20 * max(table))
        deep = [term for term in terms if term.unit != "bb" and term.stack > most]
        if 2 * _count(deep) > _count(terms):
            raise UnreadableError(
                f"A stack of {amount_text(deep[0].stack)} is far more than any at this table, and "
                f"over {MOST_BIG_BLINDS} big blinds. Give the stacks in the blinds' unit, or "
                "as in 25bb."
            )
    return each_stack(terms, len(table))


def read_terms(others: Others, big_blind: float | None) -> list[Term]:
    cells = [cell for cell in one_or_more(others, "others") if not is_blank(cell)]
    with blaming("others"):
        terms = [term for cell in cells for term in _terms_in(cell, len(cells) > 1, big_blind)]
    return [term for term in terms if term.stack]


def each_stack(terms: list[Term], more: int = 0) -> tuple[float, ...]:
    limits.at_most(MAX_STACKS, more + _count(terms), "stacks")
    return tuple(term.stack for term in terms for _ in range(term.players))


def _count(terms: list[Term]) -> int:
    return sum(term.players for term in terms)


def _bare_under(amount: float, terms: list[Term]) -> list[Term]:
    return [term for term in terms if not term.unit and 0 < term.stack < amount]


def _check_not_too_short(terms: list[Term], big_blind: float) -> None:
    """One player may be down to a chip. Several such stacks have more likely lost a k or a bb."""
    tiny = _bare_under(big_blind / 10, terms)
    are_most = 2 * _count(tiny) > _count([term for term in terms if term.stack])
    if _count(tiny) > 1 and (are_most or any(term.unit in _SCALES for term in terms)):
        raise _too_short(tiny, big_blind)


def _too_short(short: list[Term], big_blind: float) -> UnreadableError:
    number = amount_text(short[0].stack)
    return UnreadableError(
        f"{_count(short):,} stacks, such as {number}, cannot pay the big blind of "
        f"{amount_text(big_blind)}. Give each its unit: {number}bb, {number}k, or t{number} if it "
        "really is so few chips."
    )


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
    if len(terms) < 2 or terms[-1].unit not in _SCALES:
        return False
    *earlier, last = terms
    scale = read_amount("a stack", f"1{last.unit}", big_blind)
    is_one_short_stack = last.unit != "bb" and _count(earlier) == 1
    are_alike = _bare_under(10 * last.stack / scale, earlier) == earlier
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
