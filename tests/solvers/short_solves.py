"""Short solves, for tests that do not need an equilibrium."""

from contextlib import contextmanager

import pytest

from xlodds.solvers.tournament import equilibrium, values


@contextmanager
def short_solves():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(equilibrium, "DEALS", 4_000)
        patch.setattr(equilibrium, "ITERATIONS", 20)
        patch.setattr(equilibrium, "CHECKS", 20)
        patch.setattr(values, "DEALS_PER_BATCH", 1_000)
        yield
