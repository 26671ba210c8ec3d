"""The option `--avx2`, which times the kernels as an older processor would run them."""

import os
import sys
from typing import Annotated

import typer
from llvmlite.binding import get_host_cpu_features

Avx2 = Annotated[bool, typer.Option(help="Compile for a processor without AVX-512.")]


def compile_for_avx2() -> None:
    """Call it before numba is first imported, which is when numba reads these."""
    assert "numba" not in sys.modules
    os.environ.update(NUMBA_CPU_NAME="haswell", NUMBA_CPU_FEATURES="")


def has_avx512() -> bool:
    return bool(get_host_cpu_features().get("avx512bw"))
