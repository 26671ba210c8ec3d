"""Saving a file without ever leaving half of one."""

import errno
import io
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[io.BufferedWriter]:
    """A temporary file that replaces `path` only once it is complete and on the disk."""
    with _draft_of(path) as (draft, target):
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _move(draft, target)


def check_can_save(path: Path) -> None:
    """Raises now what `replacing` would raise after the work. It changes nothing."""
    with _draft_of(path) as (draft, target):
        draft.touch(exist_ok=False)
        if target.exists():
            _move(target, target)


@contextmanager
def _draft_of(path: Path) -> Iterator[tuple[Path, Path]]:
    """The paths of a draft, which does not outlive this, and its target. Errors name `path`."""
    target = path.resolve()
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file cannot be written", str(path))
    draft = target.with_name(f".xlodds-{uuid.uuid4().hex[:12]}.tmp")
    try:
        yield draft, target
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def _move(source: Path, target: Path) -> None:
    """Windows neither replaces nor renames a file that a program has open."""
    try:
        source.replace(target)
    except PermissionError:
        if os.name != "nt":
            raise
        advice = "The file is open in another program, such as Excel. Close it, or use another name"
        raise PermissionError(errno.EACCES, advice) from None
