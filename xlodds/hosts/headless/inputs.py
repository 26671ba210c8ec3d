"""Values for cells, from Python objects and from typed text."""

import math
import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Real

import numpy as np

from xlodds import limits
from xlodds.errors import quoted
from xlodds.hosts.headless.addresses import Area
from xlodds.hosts.headless.contents import Contents, Rows
from xlodds.hosts.headless.errors import WorkbookError
from xlodds.hosts.headless.xlsx.values import day_fraction
from xlodds.sheet.cells import Cell, ErrorValue

_NUMBER = re.compile(r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?) ?(%?)")


def laid_out(value: object, area: Area, contents: Contents) -> Rows:
    """A flat list runs down the area, or across it if the area is one row."""
    items = _items(value)
    rows = [[value]] if items is None else [_row(item) for item in items]
    if area.height == 1 and items and all(_items(item) is None for item in items):
        rows = [items]
    height, width = len(rows), max(map(len, rows), default=0)
    if height > area.height or width > area.width:
        raise WorkbookError(
            f"{height} × {width} values do not fit in {contents.address(area)}, "
            f"which is {area.height} × {area.width} cells."
        )
    return [[_as_cell(item, contents) for item in row] for row in rows]


def split_typed(text: str, area: Area) -> list[str]:
    """The entries for several cells. Bars part them or, if there is no bar, semicolons do."""
    return (
        [text] if area.size == 1 else [e.strip() for e in text.split("|" if "|" in text else ";")]
    )


def read_typed(text: str) -> Cell:
    """What a spreadsheet makes of typed text, except that it never makes a formula or a date."""
    if match := _NUMBER.fullmatch(text.strip()):
        return float(Decimal(match[1]) / (100 if match[2] else 1))
    if text.strip().upper() in ("TRUE", "FALSE"):
        return text.strip().upper() == "TRUE"
    return text.removeprefix("'")


def _items(value: object) -> list[object] | None:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable):
        return None
    return list(value)


def _row(item: object) -> list[object]:
    return [item] if (items := _items(item)) is None else items


def _as_cell(value: object, contents: Contents) -> Cell:
    match value.item() if isinstance(value, np.generic) else value:
        case None | "":
            return None
        case bool() | ErrorValue() as cell:
            return cell
        case str(text):
            limits.at_most(limits.MOST_CHARACTERS, len(text), "characters in a cell")
            if not re.search("[\ud800-\udfff]", text):
                return str(text)
        case Real() | Decimal() as number:
            with suppress(OverflowError, ValueError):
                if math.isfinite(number):
                    return float(number)
        case datetime() as moment:
            return contents.serial(moment)
        case date() as day:
            return contents.serial(datetime.combine(day, time()))
        case time() as moment:
            return day_fraction(moment)
        case timedelta() as duration:
            return duration / timedelta(days=1)
    raise WorkbookError(f"A cell cannot hold {quoted(ascii(value))}.")
