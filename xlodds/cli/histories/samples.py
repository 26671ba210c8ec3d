"""A copy of a sample workbook, with a hand in place of its example."""

import time
from pathlib import Path

from xlodds import patience
from xlodds.hosts.headless import open_workbook
from xlodds.resources import WORKBOOKS

SOLVING_SECONDS = 20  # in all


class _InAHurry(patience.Caller):
    def __init__(self) -> None:
        self._deadline = time.monotonic() + SOLVING_SECONDS

    def wait_for(self, solve: patience.Solve) -> None:
        if solve.estimate(SOLVING_SECONDS) > SOLVING_SECONDS or time.monotonic() > self._deadline:
            raise patience.NotYetError("Solving starts when you open the workbook.")


def write_sample(sample: str, inputs: dict[str, object], path: Path) -> list[str]:
    """A long solve is left for the spreadsheet program. Returns what to tell the user: the note
    among the inputs, and the causes of any errors."""
    book = open_workbook(WORKBOOKS / sample)
    with patience.called_by(_InAHurry()):
        for name, value in inputs.items():
            book[name] = value
        book.save(path)
        found = dict.fromkeys(cause for causes in book.causes().values() for cause in causes)
    return [str(inputs["Note"]), *found]
