"""Short solves, for tests that do not need an equilibrium."""

from contextlib import contextmanager

import pytest

from xlodds.solvers import cache
from xlodds.solvers.tournament import equilibrium, values


@contextmanager
def short_solves():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(equilibrium, "DEALS", 200)
        patch.setattr(equilibrium, "STEPS_PER_ROUND", 3)
        patch.setattr(equilibrium, "LAST_STEPS", 3)
        # A short solve must not be kept on disk, where it would pass for a full one.
        patch.setattr(cache, "load", lambda question: None)
        patch.setattr(cache, "save", lambda question, arrays: None)
        patch.setattr(values, "DEALS_PER_BATCH", 1_000)
        yield
