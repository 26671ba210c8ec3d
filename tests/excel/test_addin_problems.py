"""What doctor finds by reading an add-in."""

from dataclasses import replace

import pytest

from xlodds.hosts.excel import build, installation
from xlodds.sheet import FUNCTIONS


def problems(addin):
    return " ".join(installation.addin_problems(addin))


def test_a_fresh_addin_has_none(tmp_path):
    assert problems(build.write_addin(tmp_path)) == ""


def test_a_moved_python(tmp_path):
    gone = tmp_path / "Zoë" / "python.exe"
    assert f"{gone}, which has moved" in problems(build.write_addin(tmp_path, str(gone)))


def test_another_python(tmp_path):
    (other := tmp_path / "python.exe").touch()
    assert f"runs {other}, not this" in problems(build.write_addin(tmp_path, str(other)))


def test_an_addin_that_has_fallen_behind_the_registry(tmp_path, monkeypatch):
    addin = build.write_addin(tmp_path)
    monkeypatch.setitem(FUNCTIONS, "NEWCOMER", replace(FUNCTIONS["EQUITY"], name="NEWCOMER"))
    assert "stale" in problems(addin)


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_file(tmp_path, kept):
    addin = build.write_addin(tmp_path)
    addin.write_bytes(addin.read_bytes()[: int(kept * addin.stat().st_size)])
    assert "damaged" in problems(addin)


def test_a_dll_that_is_missing_or_of_another_version(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "_dll_folder", lambda: tmp_path)
    (tmp_path / build.DLL_NAMES[64]).touch()
    assert f"lacks {build.DLL_NAMES[32]}." in " ".join(installation.python_problems())
    monkeypatch.setattr("importlib.metadata.version", lambda name: "0.30.1")
    assert "xlwings 0.30.1 does not match" in " ".join(installation.python_problems())


def test_python_from_the_store(monkeypatch):
    monkeypatch.setattr("sys.base_prefix", "/Program Files/WindowsApps/PythonSoftwareFoundation")
    assert "Python is from the Microsoft Store" in " ".join(installation.python_problems())
