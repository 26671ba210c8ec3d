"""Paths as they are typed. On Windows no shell expands a wildcard or a ~, so the commands do."""

import glob
from pathlib import Path

from xlodds.errors import UnreadableError


def matching(typed: Path) -> list[Path]:
    """Only * and ? are wildcards, as on Windows, so a folder's name may hold brackets."""
    path = typed.expanduser() if typed.parts[:1] == ("~",) else typed
    if not {"*", "?"} & set(str(path)) or path.exists():
        return [path]
    pattern = str(path).replace("[", glob.escape("["))
    if found := glob.glob(pattern, recursive=True):  # noqa: PTH207 (Path.glob needs a relative one)
        return sorted(map(Path, found))
    raise UnreadableError(f"No file or folder matches {typed}.")


def only_match(typed: Path) -> Path:
    """The ~$ file that Excel keeps beside an open workbook does not count."""
    found = matching(typed)
    first, *others = [path for path in found if not path.name.startswith("~$")] or found
    if others:
        raise UnreadableError(
            f"{typed} matches {len(others) + 1} files: name one, such as {first}."
        )
    return first
