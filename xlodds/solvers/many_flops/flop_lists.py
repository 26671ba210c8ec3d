"""Reading which flops to solve: one of our subsets, all of them, or a list with weights."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from xlodds import limits
from xlodds.containers import flat_list, is_container, items_of, plain_value
from xlodds.errors import LimitError, UnreadableError, quoted
from xlodds.poker.amounts import checked_amount
from xlodds.poker.cards import CARD_PATTERN, Cards, cards_text, read_board
from xlodds.poker.flops import flop_shapes
from xlodds.poker.typed_text import plain
from xlodds.study.flop_subsets import flop_subset

FlopsLike = int | float | str | Iterable[Any]
"""A subset's size, "all", text such as "Ks5h2s:15.76, 9h8h4c", or flops or pairs with weights."""

MAX_FLOPS = 2_000

_FLOP = re.compile(
    rf"(?P<cards>(?:{CARD_PATTERN}){{3}}|{CARD_PATTERN} {CARD_PATTERN} {CARD_PATTERN})"
    r"(?:(?: ?: ?| )(?P<weight>\d*\.?\d+(?:e[+-]?\d+)?))?(?:[ ,;]+|$)",
    re.IGNORECASE,
)


class FlopList(NamedTuple):
    flops: tuple[Cards, ...]
    weights: tuple[float, ...]
    stands_for_all: bool  # each flop is also for those that differ from it only by suits


def read_flops(given: FlopsLike) -> FlopList:
    text = plain(_as_text(given)).strip(" ,;[]")
    if text.lower() == "all":
        shapes = flop_shapes()
        return FlopList(
            tuple(map(tuple, shapes.cards.tolist())), tuple(map(float, shapes.sizes)), True
        )
    if size := re.fullmatch(r"(\d{1,9})(\.0)?", text):
        return _listed(_as_text(flop_subset(int(size[1]))))._replace(stands_for_all=True)
    return _listed(text)


def _as_text(given: FlopsLike) -> str:
    if not is_container(given) and not isinstance(given, Mapping):
        return str(plain_value(given))
    items = items_of(given, "flops") if not isinstance(given, Mapping) else list(given.items())
    return ", ".join(
        ":".join(str(part) for part in flat_list(item, "flops") if part is not None)
        if is_container(item)
        else str(item)
        for item in items
    )


def _listed(text: str) -> FlopList:
    found = list(_weighted_flops(text))
    limits.at_most(MAX_FLOPS, len(found), "flops")
    seen = set()
    for flop, _ in found:
        if frozenset(flop) in seen:
            raise UnreadableError(f"{cards_text(flop)} is given twice: add its weights together.")
        seen.add(frozenset(flop))
    if not any(weight for _, weight in found):
        raise LimitError("Give at least one flop with a weight above 0.")
    flops, weights = zip(*found, strict=True)
    return FlopList(flops, weights, False)


def _weighted_flops(text: str) -> Iterator[tuple[Cards, float]]:
    position = 0
    while position < len(text):
        if not (found := _FLOP.match(text, position)):
            raise UnreadableError(
                f"{quoted(re.split('[,;]', text[position:])[0])} is not a flop: give 25, 50, 100, "
                "all, or a list such as Ks5h2s, 9h8h4c:2.5."
            )
        yield read_board(found["cards"]), checked_amount("A weight", float(found["weight"] or 1))
        position = found.end()
