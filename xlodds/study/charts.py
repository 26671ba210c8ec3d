"""Grids of numbers as plain text."""

import math
from collections.abc import Iterable, Sequence

from xlodds.display import text_table
from xlodds.engine.kernels.arrays import Floats
from xlodds.poker.cards import RANKS

ACES_FIRST = RANKS[::-1]


def chart_text(title: str, grid: Floats, labels: Sequence[str] = ACES_FIRST) -> str:
    """Per cent, under the ranks from ace to deuce. What cannot happen is left blank."""
    rows = ([label, *_per_cents(row)] for label, row in zip(labels, grid, strict=True))
    return text_table([title, *ACES_FIRST], rows)


def _per_cents(fractions: Iterable[float]) -> list[str | None]:
    return [None if math.isnan(fraction) else f"{100 * fraction:.1f}" for fraction in fractions]
