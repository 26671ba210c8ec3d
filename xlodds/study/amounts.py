"""Chips and money as input."""

from xlodds.errors import LimitError

LARGEST_AMOUNT = 10**15  # up to here a cell holds every whole number


def checked_amount(name: str, amount: float, most: float = LARGEST_AMOUNT) -> float:
    if not 0 <= amount <= most:
        raise LimitError(f"{name} must be from 0 to {most:,}, not {amount}.")
    return float(amount)
