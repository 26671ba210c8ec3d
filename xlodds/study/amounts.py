"""The old address of `xlodds.poker.amounts`, until its last import has moved."""

from xlodds.poker.amounts import checked_amount, checked_amounts, money

__all__ = ["checked_amount", "checked_amounts", "money"]
