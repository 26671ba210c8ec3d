"""Long solves, kept in the user's cache folder so that they outlive the process.

An entry is an .npz file, named for its question and for the code that answered it. The format has
checksums, so a damaged entry is noticed, and only costs a solve.
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlodds.resources import cache_root
from xlodds.saving import replacing

MAX_BYTES = 4 * 10**9

_PACKAGE = Path(__file__).parents[1]
_LAYERS_THAT_SOLVE = "poker", "engine", "study", "solvers"


def load(question: str) -> dict[str, NDArray[Any]] | None:
    """The arrays that were saved for a question, which is text that holds every input in full."""
    path = _path(question)
    try:
        with path.open("rb") as file, np.load(file) as entry:
            arrays = dict(entry)
        names = arrays.pop("_names").tolist()
    except Exception:  # reading a damaged archive can raise almost anything
        return None
    with suppress(OSError):
        path.touch()
    # The checksums do not cover an archive's list of contents.
    return arrays if list(arrays) == names else None


def save(question: str, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Keep an answer, if the disk allows. The least recently used ones make room for it."""
    path = _path(question)
    contents: dict[str, Any] = {**arrays, "_names": list(arrays)}
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        _trim(path.parent, MAX_BYTES - sum(array.nbytes for array in arrays.values()))
        with replacing(path) as file:
            np.savez(file, **contents)


def _trim(folder: Path, room: int) -> None:
    entries = [(path.stat(), path) for path in folder.iterdir()]
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        room -= status.st_size
        if room < 0:
            path.unlink()


def _path(question: str) -> Path:
    digest = hashlib.sha256(_code_digest() + question.encode()).hexdigest()
    return cache_root() / "solves" / f"{digest[:32]}.npz"


@cache
def _code_digest() -> bytes:
    sources = (sorted((_PACKAGE / layer).rglob("*.py")) for layer in _LAYERS_THAT_SOLVE)
    return hashlib.sha256(
        b"".join(path.read_bytes() for paths in sources for path in paths)
    ).digest()
