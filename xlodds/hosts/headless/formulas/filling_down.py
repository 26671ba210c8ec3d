"""Formulas that were filled down differ only in their row numbers, so they can share one parse.

That saves about a quarter of the time to calculate the sheet in `benchmarks.sheets`.

The shape is parsed with a marker in place of each number. It is used only if every marker turns
out to be the row of a cell, and not a part of some name or text.
"""

import dataclasses
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from xlodds.hosts.headless.contents import UncomputableError
from xlodds.hosts.headless.formulas.library import Node, nodes
from xlodds.hosts.headless.formulas.text import parse

Builder = Callable[[Sequence[str]], Any]
"""Makes a part of the formula, given its row numbers."""

FIRST_MARKER = 1_000_000  # a row that exists, but has more digits than any that `_ROW` matches

_ROW = re.compile(r"(?<=[A-Z$])([1-9][0-9]{0,5})(?![\w.(])")
_LIKE_A_MARKER = re.compile(r"[0-9]{7}")


def parse_filled_down(text: str, foreign_links: frozenset[int]) -> Node:
    """The same as `parse`."""
    parts = _ROW.split(text)
    build = _shape(tuple(parts[::2]), foreign_links).builder() if parts[1:] else None
    return build(parts[1::2]) if build else parse(text, foreign_links)


class _Shape:
    def __init__(self, pieces: tuple[str, ...], foreign_links: frozenset[int]) -> None:
        self.pieces, self.foreign_links = pieces, foreign_links
        self.uses = 0
        self.build: Builder | None = None

    def builder(self) -> Builder | None:
        """It is made at the second use, so that a formula that is alone costs nothing extra."""
        self.uses += 1
        if self.uses == 2 and not any(map(_LIKE_A_MARKER.search, self.pieces)):
            first, *rest = self.pieces
            marked = first + "".join(f"{FIRST_MARKER + n}{piece}" for n, piece in enumerate(rest))
            met: set[int] = set()
            try:
                build = _builder(parse(marked, self.foreign_links), met)
            except (UncomputableError, RecursionError):
                return None
            self.build = build if len(met) == len(rest) else None
        return self.build


_shape = lru_cache(maxsize=1024)(_Shape)


def _builder(part: Any, met: set[int]) -> Builder | None:
    """None for a part that holds no marker. It adds those that it finds to `met`."""
    if not isinstance(part, tuple) and not hasattr(part, "__dataclass_fields__"):
        return None
    kind: Callable[..., Any] = _tuple_of if isinstance(part, tuple) else type(part)
    items = part if kind is _tuple_of else [getattr(part, f.name) for f in dataclasses.fields(part)]
    if isinstance(part, nodes.CellRef) and (place := part.row - FIRST_MARKER) >= 0:
        met.add(place)
        return lambda rows: kind(int(rows[place]), *items[1:])
    builders = [(_builder(item, met), item) for item in items]
    if not any(build for build, _ in builders):
        return None
    return lambda rows: kind(*[build(rows) if build else item for build, item in builders])


def _tuple_of(*items: object) -> tuple[object, ...]:
    return items
