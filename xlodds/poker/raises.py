"""The rules of raising: how small a raise may be, and who may raise again after a short all-in.

`largest_raise` is the most by which any one bet or raise has put up the price on this street.
"""

from xlodds.poker.pots import Chips


def min_raise_to(to_match: Chips, largest_raise: Chips, min_bet: Chips) -> Chips:
    """The least total for the street that is a full raise. The minimum bet is most often a blind.

    >>> min_raise_to(to_match=7, largest_raise=5, min_bet=2), min_raise_to(1, 1, 2)
    (12, 3)
    """
    return to_match + max(largest_raise, min_bet)


def is_reopened(
    raised_by: Chips, largest_raise: Chips, min_bet: Chips, fixed_limit: bool = False
) -> bool:
    """Whether a player who has acted may raise, now that all-ins have `raised_by` so much since.

    Together they must come to a full raise, or to half of one at fixed limit.

    >>> is_reopened(4, largest_raise=5, min_bet=2), is_reopened(1, 2, 2, fixed_limit=True)
    (False, True)
    """
    return raised_by * (2 if fixed_limit else 1) >= max(largest_raise, min_bet)
