"""How kernels are compiled, and where the compiled code is kept."""

import hashlib
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import config, njit
from numba.core import caching, event
from numba.extending import register_jitable

from xlodds.resources import cache_root

Function = TypeVar("Function", bound=Callable[..., Any])

KERNELS: list[Any] = []

_PACKAGE = Path(__file__).parents[2]
# Parsing the files properly would add a tenth to the time that xlodds takes to start.
_IMPORT = re.compile(r"\b(?:from|import) (xlodds[\w.]*)(?: import (?:\(([^)]*)|(.*)))?")
_NEVER_COMPILED = {
    "xlodds.containers",
    "xlodds.errors",
    "xlodds.poker.typed_text",
    "xlodds.resources",
}


def kernel(function: Function, may_allocate: bool = True) -> Function:
    """A function that Python calls. It has one signature, runs without the GIL, and is cached."""
    options = {"nogil": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    dispatcher: Any = njit(_nrt=may_allocate, **options)(function)
    # numba reads this setting once, here; other users of numba in this process keep their own.
    theirs, config.CACHE_DIR = config.CACHE_DIR, str(cache_folder(function.__module__))
    try:
        with suppress(RuntimeError):  # with nowhere to write, each process compiles for itself
            dispatcher._cache = _ForgivingCache(function)
    finally:
        config.CACHE_DIR = theirs
    KERNELS.append(dispatcher)
    return cast(Function, dispatcher)


def allocation_free_kernel(function: Function) -> Function:
    """A kernel whose caller provides all its memory, which makes it much quicker to compile."""
    return kernel(function, may_allocate=False)


def inlined(function: Function) -> Function:
    """A function that kernels call. It must not allocate, because reference counting is off."""
    options = {"forceinline": True, "_nrt": False, "error_model": "numpy"}
    return cast(Function, register_jitable(**options)(function))


def shared_body(function: Function) -> Function:
    """A large body that several kernels share, each passing it their own `inlined` functions.

    numba pastes it into its caller, where an `inlined` function would first be compiled alone.
    """
    return cast(Function, njit(inline="always")(function))


@cache
def cache_folder(module: str) -> Path:
    """Where a module's kernels are kept, which is named for all the source that they compile in.

    numba looks only at a kernel's own file. But the functions that the kernel calls are compiled
    into it, and the arrays that it reads are frozen into it, from whatever the module imports.
    """
    sources = b"".join(file.read_bytes() for file in sorted(source_files(module)))
    return cache_root() / "kernels" / hashlib.sha256(sources).hexdigest()[:16]


def source_files(module: str) -> set[Path]:
    """The files of a module of ours, and of all those that it imports, directly or not."""
    files, waiting = set(), [module]
    while waiting:
        name = waiting.pop()
        file = _PACKAGE.parent.joinpath(*name.split(".")).with_suffix(".py")
        if file not in files and file.is_file():
            files.add(file)
            waiting += _imports(file)
    return files


@cache
def _imports(file: Path) -> list[str]:
    """All that may be modules of ours, since `from a import b` does not say which of them is."""
    names = []
    for parent, listed, on_one_line in _IMPORT.findall(file.read_text("utf-8")):
        names += [parent, *(f"{parent}.{x}" for x in re.findall(r"\w+", listed or on_one_line))]
    return [name for name in names if name not in _NEVER_COMPILED]


class _ForgivingCache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, except that a damaged file or a failed write only costs a compile."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise almost anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # saving reads the index too
            super().save_overload(signature, compiled)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Says once why a first answer is slow."""

    said = False

    def on_start(self, event: event.Event) -> None:
        if not self.said and event.data["dispatcher"] in KERNELS:
            self.said = True
            logging.getLogger("xlodds").warning(
                "xlodds is compiling its engine for this computer. This happens only once."
            )

    def on_end(self, event: event.Event) -> None:
        pass


event.register("numba:compile", _CompileNotice())
