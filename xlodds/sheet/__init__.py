"""Worksheet functions: cells in, cells out. Every host is made from `FUNCTIONS`."""

from xlodds.sheet import functions  # noqa: F401 (importing them registers them)
from xlodds.sheet.cells import Block, Cell, ErrorValue
from xlodds.sheet.parameters import Parameter
from xlodds.sheet.registry import FUNCTIONS, Answer, WorksheetFunction

__all__ = ["FUNCTIONS", "Answer", "Block", "Cell", "ErrorValue", "Parameter", "WorksheetFunction"]
