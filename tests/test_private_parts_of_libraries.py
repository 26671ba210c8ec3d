"""Private parts of libraries that could change with no error. See architecture.md."""

import re

import numpy as np
import pytest
from numba import config
from numba.core.errors import NumbaError

from tests.excel import wine
from xlodds.engine.kernels import compiling
from xlodds.hosts.headless.formulas import library
from xlodds.hosts.headless.formulas.evaluator import Evaluator
from xlodds.resources import VBA

OVERRIDDEN = "_call _invoke _name apply broadcast coerce_number grid implicit operand scalars"


@compiling.inlined
def doubled(number):
    return 2 * number


def doubled_first(numbers):
    return doubled(numbers[0])


def allocates(count):
    return np.zeros(count).sum()


@pytest.fixture(autouse=True)
def _own_kernels(tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "cache_folder", lambda module: tmp_path)
    monkeypatch.setattr(compiling, "KERNELS", [])


@pytest.mark.slow
def test_numba_can_turn_off_reference_counting():
    """Only then is an array that it would have to count refused."""
    with pytest.raises(NumbaError, match="zeros"):
        compiling.allocation_free_kernel(allocates)(3)


def test_numba_inlines_and_makes_no_wrapper_for_c():
    kernel = compiling.allocation_free_kernel(doubled_first)
    assert kernel(np.array([21])) == 42
    (code,) = kernel.inspect_llvm().values()
    calls = [line for line in code.splitlines() if " call " in line]
    assert not [call for call in calls if "7doubled" in call]  # a mangled name has its length
    assert "cfunc" not in code


def test_numba_caches_in_our_folder_and_keeps_its_own_setting(tmp_path):
    before = config.CACHE_DIR
    compiling.allocation_free_kernel(doubled_first)(np.array([1]))
    assert list(tmp_path.rglob("*.nbc"))
    assert before == config.CACHE_DIR


def test_numba_announces_a_compile(monkeypatch, caplog):
    (notice,) = (
        listener
        for listener in compiling.event._registered["numba:compile"]
        if isinstance(listener, compiling._CompileNotice)
    )
    monkeypatch.setattr(notice, "said", False)
    compiling.allocation_free_kernel(doubled_first)(np.array([1]))
    assert "xlodds is compiling" in caplog.text


def test_xlwings_dll_has_the_words_that_our_advice_looks_for():
    wine.skip_without_wine()
    (words,) = re.findall(r'InStr\(1, detail, "(.*?)"', (VBA / "Loader.bas").read_text("ascii"))
    dlls = list(wine.PYTHON.parents[1].rglob("xlwings*.dll"))
    assert dlls
    assert all(words.encode() in dll.read_bytes() for dll in dlls)


@pytest.mark.parametrize("method", OVERRIDDEN.split())
def test_pyopenvba_still_has_the_methods_that_we_override(method):
    assert getattr(Evaluator, method) is not getattr(library.Context, method)


def test_the_tests_that_the_architecture_names_exist(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "architecture.md").read_text("utf-8")
    tests = "".join(p.read_text("utf-8") for p in (pytestconfig.rootpath / "tests").rglob("*.py"))
    named = re.findall(r"`(test_\w+)`", page)
    assert named
    assert [name for name in named if f"def {name}(" not in tests] == []
