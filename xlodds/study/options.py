"""The keywords of every function here that may simulate. They are those of `xlodds.equity`."""

from typing import TypedDict

from xlodds.engine.settings import Method


class Options(TypedDict, total=False):
    method: Method
    trials: int | None
    seed: int
    threads: int | None
