"""The `show` argument: which columns of a result reach the sheet."""

import re
from collections.abc import Iterable, Mapping, Sequence

from xlodds.errors import OddsError, UnreadableError, quoted

Rows = list[list[object]]
Record = Mapping[str, object] | OddsError | None
"""One row: its values by column title, or its error, or None for a blank row."""

SAMPLING = ("StdErr", "Trials", "Method")


class Columns:
    """The columns that `show` picks. Make it before the work, so that a typo is refused at once."""

    def __init__(self, show: str, default: Sequence[str], more: Sequence[str] = ()) -> None:
        offered = [*default, *more]
        choices = {"all": offered, "header": []}
        for title in offered:
            # "Cumulative share" answers to "cumulative" too.
            choices.setdefault(title.lower().split()[0], [title])
            choices[title.lower()] = [title]
        names = sorted(map(re.escape, choices), key=len, reverse=True)
        words = re.findall(rf"(?:{'|'.join(names)})(?![^ ,;+|])|[^ ,;+|]+", show.lower())
        for word in words:
            if word not in choices:
                raise UnreadableError(
                    f"show: {quoted(word)} is not a column: "
                    f"choose from {', '.join(offered).lower()}, all and header."
                )
        self.header = "header" in words
        self.titles = [title for word in words for title in choices[word]] or list(default)

    def rows(self, records: Iterable[Record]) -> Rows:
        header: Rows = [list(self.titles)] if self.header else []
        return header + [
            [record[title] if isinstance(record, Mapping) else record for title in self.titles]
            for record in records
        ]


def beside(inputs: Iterable[object], records: Iterable[Record]) -> list[Record]:
    """A record for each input that is not None, and a blank row for each that is."""
    rest = iter(records)
    return [None if given is None else next(rest) for given in inputs]


def sampling(stderr: float, trials: int) -> dict[str, object]:
    """The `SAMPLING` columns, which every function that may simulate offers."""
    return {"StdErr": stderr, "Trials": trials, "Method": "simulated" if trials else "exact"}
