"""What doctor finds by reading an add-in."""

from dataclasses import replace
from zipfile import ZipFile

import pytest
from pyopenvba.cfb import CFB

from xlodds.hosts.excel import build, installation
from xlodds.hosts.excel.vba_source import dll_name
from xlodds.sheet import FUNCTIONS


def problems(addin):
    return " ".join(installation.addin_problems(addin))


def test_a_fresh_addin_has_none(tmp_path):
    assert problems(build.write_addin(tmp_path)) == ""


def test_the_project_holds_no_cached_code(tmp_path):
    """The bytes that [MS-OVBA] 2.3.4.1 asks of a writer."""
    with ZipFile(build.write_addin(tmp_path)) as addin:
        project = CFB.from_bytes(addin.read("xl/vbaProject.bin"))
    stream = project.get_stream_in_storage("VBA", "_VBA_PROJECT")
    assert stream == bytes([0xCC, 0x61, 0xFF, 0xFF, 0x00, 0x01, 0x00])
    assert not [name for name in project.list_streams() if name.startswith("__SRP_")]


def test_a_moved_python(tmp_path):
    gone = tmp_path / "Zoë" / "python.exe"
    assert f"{gone}, which has moved" in problems(build.write_addin(tmp_path, str(gone)))


def test_another_python(tmp_path):
    (other := tmp_path / "python.exe").touch()
    assert f"runs {other}, not this" in problems(build.write_addin(tmp_path, str(other)))


def test_an_addin_that_has_fallen_behind_the_registry(tmp_path, monkeypatch):
    addin = build.write_addin(tmp_path)
    monkeypatch.setitem(FUNCTIONS, "NEWCOMER", replace(FUNCTIONS["EQUITY"], name="NEWCOMER"))
    assert "another version" in problems(addin)


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_file(tmp_path, kept):
    addin = build.write_addin(tmp_path)
    addin.write_bytes(addin.read_bytes()[: int(kept * addin.stat().st_size)])
    assert "damaged" in problems(addin)


def test_an_addin_from_before_an_upgrade_of_xlwings(tmp_path, monkeypatch):
    addin = build.write_addin(tmp_path)
    monkeypatch.setattr("importlib.metadata.version", lambda name: "0.99.0")
    assert "another version of xlodds or xlwings" in problems(addin)


@pytest.mark.parametrize(
    ("installer", "command"),
    [("pip", "python -m pip install"), ("uv", "uv pip install"), ("uv tool", "uv tool upgrade")],
)
def test_a_missing_dll_gets_a_command_that_this_python_has(
    tmp_path, monkeypatch, installer, command
):
    monkeypatch.setattr(build, "_dll_folder", lambda: tmp_path)
    monkeypatch.setattr("sys.prefix", str(tmp_path))
    monkeypatch.setattr("importlib.util.find_spec", lambda name: name == installer)
    if installer == "uv tool":
        (tmp_path / "uv-receipt.toml").touch()
    (tmp_path / dll_name(64)).touch()
    [problem] = installation.python_problems()
    assert f"lacks {dll_name(32)}. Run `{command} " in problem


def test_python_from_the_store(monkeypatch):
    monkeypatch.setattr("sys.base_prefix", "/Program Files/WindowsApps/PythonSoftwareFoundation")
    assert "Python is from the Microsoft Store" in " ".join(installation.python_problems())
