"""Long solves, kept in the user's cache folder so that they outlive the process.

An entry is an .npz file that holds its own question. It is named for that, and for the code and
tables that answered it. The format has checksums, so a damaged entry only costs a solve.
"""

import hashlib
import logging
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlodds.resources import cache_root
from xlodds.saving import replacing

Arrays = dict[str, NDArray[Any]]

MAX_BYTES = 4 * 10**9
BYTES_BETWEEN_TRIMS = 10**9  # so a run trims once, unless it saves as much as this

_PACKAGE = Path(__file__).parents[1]
_LAYERS_THAT_SOLVE = "poker", "engine", "study", "solvers"
_CODE_AND_TABLES = ".py", ".npy", ".npz", ".txt"

_bytes_until_trim = 0


def has(question: str) -> bool:
    """A quick look, which does not notice damage."""
    return _path(question).is_file()


def load(question: str) -> Arrays | None:
    """The arrays that were saved for a question, which is text that holds every input in full."""
    path = _path(question)
    try:
        with path.open("rb") as file, np.load(file) as entry:
            arrays = dict(entry)
        names, asked = arrays.pop("_names").tolist(), arrays.pop("_question").item()
    except Exception:  # reading a damaged archive can raise almost anything
        return None
    with suppress(OSError):
        path.touch()
    # The checksums do not cover an archive's list of contents.
    return arrays if list(arrays) == names and asked == question.encode() else None


def save(question: str, arrays: Arrays) -> None:
    """Keep an answer, or say why not. The least recently used ones make room for it."""
    global _bytes_until_trim
    path = _path(question)
    contents: dict[str, Any] = {**arrays, "_names": list(arrays), "_question": question.encode()}
    size = sum(array.nbytes for array in arrays.values())
    _bytes_until_trim -= size
    if _bytes_until_trim < 0:
        _bytes_until_trim = BYTES_BETWEEN_TRIMS
        _trim(path.parent, MAX_BYTES - size)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            np.savez(file, **contents)
    except OSError as error:
        logging.getLogger("xlodds").warning(
            f"A solve could not be kept in {path.parent}, so it will be done again next time: "
            f"{error.strerror}."
        )


def _trim(folder: Path, room: int) -> None:
    """Another Python may remove any file meanwhile, or on Windows have it open."""
    entries = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):
                entries.append((path.stat(), path))
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        room -= status.st_size
        if room < 0:
            with suppress(OSError):
                path.unlink()


def _path(question: str) -> Path:
    digest = hashlib.sha256(_code_digest() + question.encode()).hexdigest()
    return cache_root() / "solves" / f"{digest[:32]}.npz"


@cache
def _code_digest() -> bytes:
    files = (path for layer in _LAYERS_THAT_SOLVE for path in sorted((_PACKAGE / layer).rglob("*")))
    contents = (path.read_bytes() for path in files if path.suffix in _CODE_AND_TABLES)
    return hashlib.sha256(b"".join(contents)).digest()
