"""`xlodds install`, `uninstall` and `doctor`. The Windows side is in excel/test_under_wine.py."""

import os
import platform
import re
import sys
import venv
import zipfile

import numba
import pytest
from typer.testing import CliRunner

from tests.libreoffice.driver import Office, isolation, skip_without_libreoffice
from xlodds.cli import app
from xlodds.hosts.checkup import SetupError
from xlodds.hosts.libreoffice import build, installation


def xlodds(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output


@pytest.fixture
def compilations(monkeypatch):
    calls = []
    monkeypatch.setattr("xlodds.hosts.warm_up.compile_kernels", lambda: calls.append(1))
    return calls


@pytest.fixture
def libreoffice(tmp_path, monkeypatch):
    skip_without_libreoffice()
    for name, value in isolation(tmp_path).items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def active_environment(tmp_path, monkeypatch):
    """As after `activate`, which leaves a Linux system's LibreOffice unable to load Python."""
    venv.create(folder := tmp_path / "environment", symlinks=True)
    monkeypatch.setenv("VIRTUAL_ENV", str(folder))
    monkeypatch.setenv("PATH", str(folder / "bin"), prepend=os.pathsep)


@pytest.fixture
def no_libreoffice(monkeypatch):
    monkeypatch.setattr(installation, "_program", lambda name: None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "names"),
    [
        (["excel"], ["xlodds.xlam"]),
        (["libreoffice"], ["xlodds.oxt"]),
        ([], ["xlodds.oxt", "xlodds.xlam"]),
    ],
)
@pytest.mark.usefixtures("no_libreoffice")
def test_to_only_writes_the_file(tmp_path, compilations, host, names):
    code, output = xlodds("install", *host, "--to", folder := tmp_path / "new folder")
    assert (code, compilations) == (0, [])
    assert sorted(path.name for path in folder.iterdir()) == names
    for name in names:
        assert str(folder / name) in output
        assert zipfile.ZipFile(folder / name).testzip() is None


@pytest.mark.skipif(sys.platform == "win32", reason="it would install the add-in")
def test_excel_away_from_windows_is_refused():
    with pytest.raises(OSError, match="Only Excel for Windows"):
        xlodds("install", "excel")


@pytest.mark.skipif(sys.platform == "win32", reason="it might find Excel")
@pytest.mark.usefixtures("no_libreoffice")
def test_without_any_host():
    with pytest.raises(SetupError, match="neither Excel"):
        xlodds("install")
    with pytest.raises(SetupError, match="--to"):
        xlodds("install", "libreoffice")
    assert xlodds("uninstall") == (0, "No add-in is installed.\n")
    code, output = xlodds("doctor")
    assert code == 1
    assert output.endswith("Excel: not found.\nLibreOffice: not found.\n")
    for version in (sys.executable, platform.python_version(), f"numba {numba.__version__}"):
        assert version in output


@pytest.mark.parametrize("arguments", [[], ["--to", "."]])
def test_a_throwaway_environment_is_refused(tmp_path, monkeypatch, arguments):
    """As uvx lays one out."""
    (tmp_path / "CACHEDIR.TAG").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.prefix", str(tmp_path / "archive-v0" / "BCg-aYOqownkgzbx"))
    with pytest.raises(SetupError, match="uv tool install"):
        xlodds("install", *arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["CACHEDIR.TAG"]


@pytest.mark.skipif(sys.platform == "win32", reason="it would install the add-in")
def test_an_excel_that_is_refused_does_not_keep_libreoffice_from_its_addin(
    monkeypatch, compilations
):
    monkeypatch.setattr("xlodds.hosts.excel.installation.is_present", lambda: True)
    monkeypatch.setattr(installation, "is_present", lambda: True)
    monkeypatch.setattr(installation, "install", lambda: "Installed.")
    result = CliRunner().invoke(app, ["install"])
    assert "Only Excel for Windows" in str(result.exception)
    assert "Done. Start LibreOffice again" in result.output
    assert compilations == [1]


@pytest.mark.slow
@pytest.mark.usefixtures("libreoffice", "active_environment")
def test_install_check_and_uninstall_beside_another_extension(tmp_path, compilations):
    with zipfile.ZipFile(theirs := tmp_path / "theirs.oxt", "w") as extension:
        description = build.DESCRIPTION.format(identifier="org.xlodds.fan", version="1")
        extension.writestr("description.xml", description)
        manifest = '<manifest xmlns="http://openoffice.org/2001/manifest"/>'
        extension.writestr("META-INF/manifest.xml", manifest)
    installation._unopkg("add", str(theirs))
    code, output = xlodds("doctor", "libreoffice")
    assert code == 1
    assert output.endswith("LibreOffice: has no add-in. Run `xlodds install libreoffice`.\n")

    code, output = xlodds("install", "libreoffice")
    assert (code, compilations) == (0, [1])
    assert "=EQUITY(" in output
    assert "Start it from the menu" in output
    code, output = xlodds("doctor", "libreoffice")
    assert code == 0
    assert "gives 0.977273 in LibreOffice" in output
    assert re.search(r"LibreOffice \d+\.\d+", output)

    assert xlodds("uninstall", "libreoffice") == (0, "LibreOffice: Removed the add-in.\n")
    listed = [line for line in installation._listing() if line.startswith("Identifier")]
    assert listed == ["Identifier: org.xlodds.fan"]


@pytest.mark.slow
@pytest.mark.usefixtures("libreoffice")
def test_uninstall_removes_our_event_binding_and_keeps_the_users_own(tmp_path):
    theirs = "vnd.sun.star.script:Standard.Module1.Main?language=Basic&location=application"
    installation.install()
    with Office() as office:
        office.bind_event("OnPrint", theirs)
        assert set(office.event_bindings()) == {"OnLoadFinished", "OnPrint"}
        office.quit()
        office.soffice.wait(timeout=120)
    assert "xlodds.OnLoad" in (tmp_path / "profile/user/registrymodifications.xcu").read_text()

    (lock := tmp_path / "profile" / ".lock").touch()
    with pytest.raises(SetupError, match="LibreOffice is open"):
        installation.uninstall()
    lock.unlink()
    installation.uninstall()
    with Office() as office:
        assert office.event_bindings() == {"OnPrint": theirs}


@pytest.mark.slow
@pytest.mark.usefixtures("libreoffice")
def test_doctor_names_a_python_that_has_moved_or_lost_xlodds(tmp_path):
    python = tmp_path / "Zoë Müller" / "python"
    installation._unopkg("add", str(build.write_addin(tmp_path, str(python))))
    code, output = xlodds("doctor", "libreoffice")
    assert code == 1
    assert "for another Python" in output
    assert f"cannot start {python}: No such file or directory" in output

    python.parent.mkdir()
    python.write_text("#!/bin/sh\necho 'No module named xlodds' >&2\n")
    python.chmod(0o755)
    reason = installation._recalculated(installation.CHECK_SHEET)[1]
    assert f"cannot start {python}: No module named xlodds" in reason


@pytest.mark.slow
@pytest.mark.usefixtures("libreoffice", "active_environment")
def test_a_libreoffice_that_cannot_load_python_still_opens_other_sheets(monkeypatch):
    installation.install()
    monkeypatch.setattr(installation, "desktop_environment", os.environ.copy)
    plain_sheet = re.sub(r"ORG\.XLODDS\.ADDIN\.\w+", "COUNTA", installation.CHECK_SHEET)
    assert installation._recalculated(plain_sheet)[0] == 3
    *_, finding = installation.check()
    assert not finding.ok
    assert "does not run the extension" in finding.text
