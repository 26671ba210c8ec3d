"""Rows written as XML straight into XlsxWriter's file, several times as fast as cell by cell."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from html import escape
from operator import call
from typing import Any

from xlodds.limits import MAX_CHARACTERS

REMEMBERED_CELLS = 1 << 12  # of each column

_DAY_ZERO, _DAY = datetime(1899, 12, 30), timedelta(days=1)
# What XML cannot hold is written as _x0007_, and so is the start of text that looks like that.
_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def append_rows(
    worksheet: Any, first: int, rows: Iterable[Sequence[object]], formats: Sequence[Any]
) -> int:
    """For a worksheet in constant-memory mode, as its last rows. Returns how many there were."""
    worksheet._write_single_row(first)  # the row that XlsxWriter still holds
    writers = [_cell_writer(look._get_xf_index()) for look in formats]
    number = first
    for number, row in enumerate(rows, first + 1):
        worksheet.fh.write(f'<row r="{number}">{"".join(map(call, writers, row))}</row>')
    worksheet.dim_rowmax = number - 1
    return number - first


def _cell_writer(style: int) -> Callable[[Any], str]:
    """A cell with no address follows the one before, so the XML of a value can be reused."""

    @lru_cache(REMEMBERED_CELLS)
    def cell(value: Any) -> str:
        if isinstance(value, str) and value:
            text = _UNWRITABLE.sub(_spelled_out, escape(value[:MAX_CHARACTERS], quote=False))
            spaces = "" if text == text.strip() else ' xml:space="preserve"'
            return f'<c s="{style}" t="inlineStr"><is><t{spaces}>{text}</t></is></c>'
        if value is None or isinstance(value, str):
            return f'<c s="{style}"/>'
        number = (value - _DAY_ZERO) / _DAY if isinstance(value, datetime) else float(value)
        return f'<c s="{style}"><v>{number}</v></c>'

    return cell


def _spelled_out(character: re.Match[str]) -> str:
    return f"_x{ord(character[0]):04X}_"
