import numpy as np

from xlodds.study.exponential import exp_and_expm1


def test_it_agrees_with_numpy_to_rounding():
    sizes = np.geomspace(1e-200, 700, 20_000)
    x = np.concatenate([-sizes, sizes, [0, -1e100]])
    np.testing.assert_allclose(exp_and_expm1(x), [np.exp(x), np.expm1(x)], rtol=1e-15)
