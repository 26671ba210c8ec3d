"""The signs of a knockout, and of a second table, that several sites share."""

from functools import lru_cache

from xlodds.histories.sites.text import AMOUNT, first_group, pattern

MAX_SEATS = 10  # at one table

_SATELLITE = pattern(r"(?i)\bsat(?:ellite)?\b")
_KNOCKOUT_TITLE = pattern(r"(?i)bount(?:y|ies)|knock-?out|\b(?:P|S|PS)?KO\b")
_THREE_PARTS = pattern(rf"{AMOUNT} ?[+/] ?{AMOUNT} ?[+/] ?{AMOUNT}")
_PRINTED_BOUNTY = pattern(r" bounty\)|(?: bounty|\d) for eliminating | : BOUNTY PRIZE ")
_TABLE_NUMBER = pattern(r"(?:^|^\d+ |#|, Table )(\d{1,9})$")


@lru_cache(maxsize=256)
def is_knockout_title(title: str) -> bool:
    """A satellite's title goes on to name another tournament.

    >>> is_knockout_title("Mini Dojo PKO"), is_knockout_title("Mega Sat to Mini Dojo PKO")
    (True, False)
    """
    return bool(_KNOCKOUT_TITLE.search(_SATELLITE.split(title)[0]))


@lru_cache(maxsize=256)
def buys_a_bounty(buy_in: str) -> bool:
    """Its parts are then for the prize pool, the bounty and the fee."""
    return bool(_THREE_PARTS.search(buy_in))


def prints_a_bounty(hand: str) -> bool:
    """Beside a stack, or as it is won."""
    return bool(_PRINTED_BOUNTY.search(hand))


@lru_cache(maxsize=256)
def is_later_table(table: str, first: int = 1) -> bool:
    """By the number at the end of a tournament table's name.

    >>> [is_later_table(table) for table in ("1", "21", "604678566 47", "Sunday (9) Table #2")]
    [False, True, True, True]
    """
    return int(first_group(_TABLE_NUMBER, table) or first) > first
