"""Worksheet functions that show how a range was read."""

from typing import Annotated

from xlodds.poker import range_facts
from xlodds.sheet.arguments import Dead, OneRange, Text
from xlodds.sheet.registry import worksheet_function


@worksheet_function('=COMBOS("QQ+,AK", "As")')
def combos(range_: OneRange, dead: Dead = ()) -> float:
    """The weighted number of combinations in a range."""
    return range_facts.combos(range_, dead)


@worksheet_function('=RANGETEXT("5%")')
def rangetext(
    range_: OneRange,
    style: Annotated[
        Text, '"standard" (default), "wizard", "flopzilla", "oracle" or "equilab".'
    ] = "",
) -> str:
    """Short text for a range, which shows how it was read. Weights are given to six places."""
    return range_facts.range_text(range_, style or "standard")
