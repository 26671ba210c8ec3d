"""The names that programs give our functions when they save a workbook."""

import re
from collections.abc import Container

from xlodds.sheet import FUNCTIONS

_OUR_FILE = re.compile(r"(?:^|[\\/:\[])xlodds(?: ?\(\d+\))?\.xlam?\]?$", re.IGNORECASE)
_LINK = re.compile(r"\[([0-9]{1,9})\]")
_MARKS = re.compile(r"^(?:_xl(?:l|udf|fn)\.)*(?:org\.xlodds\.addin\.)?", re.IGNORECASE)


def is_our_addin(path: str) -> bool:
    return bool(_OUR_FILE.search(path))


def our_function(called: str, foreign_links: Container[int]) -> str | None:
    """The plain name, if `called` is one of ours and not a namesake in another add-in."""
    file, _, name = called.rpartition("!")
    file = file.strip("'")
    if link := _LINK.fullmatch(file):
        if int(link[1]) in foreign_links:
            return None
    elif file and not is_our_addin(file):
        return None
    name = _MARKS.sub("", name).upper()
    return name if name in FUNCTIONS else None
