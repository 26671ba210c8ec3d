"""Chips and money, as input and as text."""

from collections.abc import Iterable
from decimal import Decimal
from numbers import Real

from xlodds.containers import flat_list, plain_value
from xlodds.errors import LimitError, UnreadableError, quoted

MAX_AMOUNT = 10**15  # up to here a cell holds every whole number


def checked_amount(name: str, amount: float, most: int = MAX_AMOUNT) -> float:
    """The amount as a Python float. Use that from here on: numpy's small integers overflow."""
    if type(amount) is not float:
        amount = plain_value(amount)
        if not isinstance(amount, Real | Decimal):
            raise UnreadableError(f"{name} must be a number, not {quoted(amount)}.")
    if amount != amount or not 0 <= amount <= most:  # a Decimal NaN cannot be ordered
        raise LimitError(f"{name} must be from 0 to {most:,}, not {amount}.")
    return float(amount)


def checked_amounts(
    name: str, amounts: Iterable[float | None], argument: str
) -> list[float | None]:
    """An amount for each seat, where None is a blank. `name` is what one of them is called."""
    return [
        None if amount is None else checked_amount(f"seat {seat}: the {name}", amount)
        for seat, amount in enumerate(flat_list(amounts, argument), 1)
    ]
