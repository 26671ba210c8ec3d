"""Plain Python values from lists, arrays, pandas Series and frames, and other iterables.

pandas is optional, so its objects are recognised by their methods and it is never imported here.
"""

import sys
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from xlodds.errors import UnreadableError, quoted


def is_container(value: object) -> bool:
    """Whether `value` holds several values. Text and arrays of no dimensions are single values."""
    if isinstance(value, str | bytes | bytearray):
        return False
    return isinstance(value, Iterable) and getattr(value, "ndim", None) != 0


def plain_value(value: Any) -> Any:
    """A numpy scalar as Python's own type, and None for the missing values NA, NaT and masked.

    NaN stays a float, since it may also be the result of bad arithmetic.

    >>> plain_value(np.int8(100)) * 2, plain_value(np.float32(0.1))
    (200, 0.1)
    """
    pandas = sys.modules.get("pandas")
    if value is np.ma.masked or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return None
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return plain_value(value[()])
    if isinstance(value, np.datetime64 | np.timedelta64):
        # At numpy's finest units, `item` would give a count of nanoseconds.
        return value.astype(f"{value.dtype.kind}8[us]").item()
    if isinstance(value, np.floating):
        return float(str(value))  # the shortest decimal, so that a float32 0.1 is 0.1
    return value.item() if isinstance(value, np.generic) else value


def flat_list(values: Any, name: str, *, allow_sets: bool = False) -> list[Any]:
    """The values of a list, or of a table with one row or one column, in order.

    `name` is the argument's name, for error messages.

    >>> flat_list(np.array([[5000], [3000]]), "stacks")
    [5000, 3000]
    """
    items = items_of(values, name, allow_sets=allow_sets)
    if not any(map(is_container, items)):
        return items
    rows = list_of_rows(items, name)
    if len(rows) > 1 and any(len(row) != 1 for row in rows):
        raise UnreadableError(
            f"{name} must be one list, row or column, not a table with {len(rows)} rows and "
            f"{max(map(len, rows))} columns."
        )
    return [value for row in rows for value in row]


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def one_or_more(values: Any, name: str) -> list[Any]:
    """Like `flat_list`, but a lone value is a list of one."""
    return flat_list(values, name) if is_container(values) else [plain_value(values)]


def list_of_rows(values: Any, name: str) -> list[list[Any]]:
    """The rows of a table, which may differ in length. A single value is a row by itself.

    >>> list_of_rows([("Ah", "Kh"), "QQ"], "hands")
    [['Ah', 'Kh'], ['QQ']]
    """
    rows = [items_of(row, name) if is_container(row) else [row] for row in items_of(values, name)]
    if any(is_container(value) for row in rows for value in row):
        raise UnreadableError(f"{name} has more than two dimensions.")
    return rows


def items_of(values: Any, name: str, *, allow_sets: bool = False) -> list[Any]:
    """The outermost items of a container, which may be containers too. A frame's are its rows."""
    if isinstance(values, Mapping):
        raise UnreadableError(
            f"{name} must be a list, not a dictionary. To use its values, pass list(d.values())."
        )
    # A dictionary's keys count as a set, but they do have an order.
    if isinstance(values, Set) and not allow_sets and not hasattr(values, "__reversed__"):
        raise UnreadableError(f"{name} must be a list, not a set, because the order matters.")
    if not is_container(values):
        raise UnreadableError(f"{name} must be a list, not {quoted(values)}.")
    if hasattr(values, "columns") and hasattr(values, "to_numpy"):
        # Column by column, since one array for the whole frame would turn integers into floats.
        by_position = getattr(values, "iloc", values)  # pandas, or polars
        columns = [items_of(by_position[:, n], name) for n in range(len(values.columns))]
        return [list(row) for row in zip(*columns, strict=True)]
    if isinstance(values, np.matrix):
        values = np.asarray(values)  # a matrix's rows are matrices again
    elif getattr(values, "dtype", None) == np.float32:
        values = np.asanyarray(values)  # iterating over a Series would widen 0.1 to 0.100000001
    return list(map(plain_value, values))
