"""The option `--avx2`, which times the kernels as an older processor would run them."""

import os
from typing import Annotated

import typer

Avx2 = Annotated[bool, typer.Option(help="Compile for a processor without AVX-512.")]


def compile_for_avx2() -> None:
    """Call it before numba is first imported, which is when numba reads these."""
    os.environ.update(NUMBA_CPU_NAME="haswell", NUMBA_CPU_FEATURES="")
