"""Chips and money, as input and as text."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real

from xlodds.containers import flat_list, is_blank, plain_value
from xlodds.errors import LimitError, UnreadableError, blaming, quoted
from xlodds.poker.typed_text import plain, read_number

MAX_AMOUNT = 10**15  # up to here a cell holds every whole number
MOST_BIG_BLINDS = 500  # a larger amount that does not say bb is likely to be in chips

Amount = float | str | None

CHIPS_PREFIX = re.compile(r"^t\$?(?=\d)")
_WITH_UNIT = re.compile(
    r"[$€£]? ?((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+) ?(?P<unit>k|m|bbs?) ?[$€£]?"
)


def checked_amount(name: str, amount: float, most: int = MAX_AMOUNT) -> float:
    """The amount as a Python float. Use that from here on: numpy's small integers overflow."""
    if type(amount) is not float:
        amount = plain_value(amount)
        if not isinstance(amount, Real | Decimal):
            raise UnreadableError(f"{name} must be a number, not {quoted(amount)}.")
    if amount != amount or not 0 <= amount <= most:  # a Decimal NaN cannot be ordered
        raise LimitError(f"{name} must be from 0 to {most:,}, not {amount}.")
    return float(amount)


def read_amount(name: str, amount: Amount, big_blind: float | None = None) -> float:
    """A number, or text as a lobby or a hand history writes one.

    >>> [read_amount("stack", text, 400) for text in ("6.2k", "$1.2M", "t2,000", "2.2bb")]
    [6200.0, 1200000.0, 2000.0, 880.0]
    """
    if amount is None or isinstance(amount, bool):
        raise UnreadableError(f"{name} must be a number, not {quoted(amount)}.")
    if not isinstance(amount, str):
        return checked_amount(name, amount)
    typed = CHIPS_PREFIX.sub("", plain(amount).lower())
    if not (scaled := _WITH_UNIT.fullmatch(typed)):
        with blaming(name):
            number = read_number(typed)
        return checked_amount(name, number)
    unit = {"k": 10**3, "m": 10**6}.get(scaled["unit"], big_blind)
    if unit is None:
        raise UnreadableError(f"{name} cannot be in big blinds here, as {quoted(amount)} is.")
    # In decimal, so that 2.2 × 400 is 880 to the last bit.
    return checked_amount(name, float(Decimal(scaled[1].replace(",", "")) * Decimal(str(unit))))


def read_amounts(
    name: str, amounts: Iterable[Amount], argument: str, big_blind: float | None = None
) -> list[float | None]:
    """An amount for each seat, where None is a blank. `name` is what one of them is called."""
    return [
        None if is_blank(amount) else read_amount(f"seat {seat}: the {name}", amount, big_blind)
        for seat, amount in enumerate(flat_list(amounts, argument), 1)
    ]


def is_share(typed: object) -> bool:
    return isinstance(typed, str) and bool(re.search(r"\d ?%", plain(typed)))


def is_money(typed: object) -> bool:
    """Whether it has a currency sign, other than in the T$ of tournament chips."""
    text = plain(typed).lower().replace("t$", "") if isinstance(typed, str) else ""
    return any(unicodedata.category(character) == "Sc" for character in text)


def amount_text(amount: float) -> str:
    """
    >>> amount_text(12500), amount_text(2.5), amount_text(0.125)
    ('12,500', '2.50', '0.125')
    """
    if amount < 1:
        return f"{amount:.3g}"
    return f"{amount:,.2f}".removesuffix(".00")
