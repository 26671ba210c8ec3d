"""Refusing stacks whose sizes show that they are not all in one unit."""

import re
from typing import NamedTuple

from xlodds.errors import LimitError, UnreadableError, blaming, quoted
from xlodds.poker.amounts import MOST_BIG_BLINDS, amount_text

SCALES = ("k", "m", "bb")
LEAST_SHARE = 0.01  # of an amount in k or M. A smaller bare number has more likely lost its own k

_UNIT = re.compile(r"^t|(?:k|m|bb)(?=s?$)")


class Term(NamedTuple):
    """Stacks of one size."""

    players: int
    stack: float
    typed: str

    @property
    def unit(self) -> str:
        """t, k, m or bb, and nothing for a bare number."""
        return "".join(_UNIT.findall(self.typed)[-1:])


def count_of(terms: list[Term]) -> int:
    return sum(term.players for term in terms)


def bare_under(amount: float, terms: list[Term]) -> list[Term]:
    return [term for term in terms if not term.unit and 0 < term.stack < amount]


def check_no_unit_is_lost(terms: list[Term], big_blind: float | None = None) -> None:
    """As the k of 96 is in 412k, 185k, 96. A big blind in chips is the best guide to that."""
    if not (scaled := [term for term in terms if term.unit in SCALES]):
        return
    guide = max(scaled, key=lambda term: (term.unit != "bb", term.stack))
    by_size = 0.0 if guide.unit == "bb" else LEAST_SHARE * guide.stack
    if short := bare_under(big_blind if big_blind and big_blind > 1 else by_size, terms):
        number = _as_typed(short[0])
        raise UnreadableError(
            f"{number} has no unit, and is very small beside {quoted(guide.typed)}: add its "
            f"k, M or bb, or write t{number} if it really is so few chips."
        )


def check_table(table: list[Term], big_blind: float) -> None:
    stacks = [term.stack for term in table]
    if max(stacks) < big_blind:
        raise LimitError(
            f"Nobody can pay the big blind of {amount_text(big_blind)}, since the largest "
            f"stack is {amount_text(max(stacks))}. Give the stacks in chips, as the blinds "
            "are, or with a unit, as in 412k or 25bb."
        )
    if min(stacks) > MOST_BIG_BLINDS * big_blind and any(t.unit in ("k", "m") for t in table):
        raise LimitError(
            f"Every stack is over {MOST_BIG_BLINDS} times the big blind of "
            f"{amount_text(big_blind)}. Give the blinds their unit too, as in 16k."
        )
    # One player may be down to a chip, but not most of the table.
    tiny = bare_under(big_blind / 10, table)
    if count_of(tiny) > max(1, count_of(table) / 2):
        with blaming("stacks"):
            raise _too_short(tiny, big_blind)


def check_others(others: list[Term], table: list[Term], big_blind: float) -> None:
    for least, allowed in (big_blind / 10, 1), (big_blind, 2):
        if count_of(short := bare_under(least, others)) > max(allowed, count_of(others) / 2):
            raise _too_short(short, big_blind)
    most = max(MOST_BIG_BLINDS * big_blind, 20 * max(term.stack for term in table))
    deep = [term for term in others if term.unit != "bb" and term.stack > most]
    if 2 * count_of(deep) > count_of(others):
        raise UnreadableError(
            f"A stack of {amount_text(deep[0].stack)} is far more than any at this table, and "
            f"over {MOST_BIG_BLINDS} big blinds. Give the stacks in the blinds' unit, or "
            "as in 25bb."
        )


def check_others_beside_pot(others: list[Term], pot: float) -> None:
    """After the flop there is no blind to go by. One short stack is likelier than several."""
    least = pot / (20 if count_of(others) > 1 else 200)
    if others and bare_under(least, others) == others:
        number = _as_typed(others[0])
        raise UnreadableError(
            f"Others of {number} are very small beside the pot of {amount_text(pot)}. Give them in "
            f"the pot's unit, or if they are in it, say which, as in t{number} or {number}bb."
        )


def _as_typed(term: Term) -> str:
    return f"{term.stack:.15g}"


def _too_short(short: list[Term], big_blind: float) -> UnreadableError:
    number = _as_typed(short[0])
    return UnreadableError(
        f"{count_of(short):,} stacks, such as {number}, cannot pay the big blind of "
        f"{amount_text(big_blind)}. Give each its unit: {number}bb, {number}k, or t{number} if it "
        "really is so few chips."
    )
