"""Putting the add-in where Excel loads it from, taking it out, and checking it."""

import os
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from zipfile import BadZipFile

from pyopenvba.exceptions import PyOpenVBAError  # type: ignore[import-untyped]

from xlodds.hosts.checkup import Finding, SetupError
from xlodds.hosts.excel import build
from xlodds.hosts.excel.vba_source import modules

NAME = "Excel"
REINSTALL = "Close Excel and run `xlodds install excel`."
STORE_PACKAGE = "Packages/Microsoft.Office.Desktop_8wekyb3d8bbwe"

write_addin = build.write_addin


def is_present() -> bool:
    if sys.platform != "win32":
        return False
    from xlodds.hosts.excel import trial

    return trial.has_excel() or _is_store_excel()


def is_installed() -> bool:
    return sys.platform == "win32" and _addin().exists()


def install() -> str:
    if sys.platform != "win32":
        raise SetupError("Only Excel for Windows can load the add-in. LibreOffice works here.")
    for problem in python_problems():
        raise SetupError(problem)
    try:
        return f"Installed as {build.write_addin(_addin().parent)}."
    except PermissionError:
        raise SetupError(f"{_addin()} is in use. {REINSTALL}") from None


def uninstall() -> None:
    try:
        _addin().unlink()
    except PermissionError:
        raise SetupError(f"{_addin()} is in use. Close Excel and try again.") from None


def check() -> Iterator[Finding]:
    found = [*python_problems(), *addin_problems(_addin())]
    if _is_store_excel():
        found.append(
            "Excel is from the Microsoft Store, and so cannot reach Python. "
            "Remove it, and install Office from your Microsoft account's page."
        )
    yield from (Finding(False, problem) for problem in found)
    if not found and sys.platform == "win32":
        from xlodds.hosts.excel import trial

        yield (through_dll := trial.through_dll(build.settings_in(_addin())))
        if through_dll.sound and trial.has_excel():
            yield trial.through_excel(_addin())


def addin_problems(addin: Path) -> Iterator[str]:
    try:
        held, settings = build.modules_in(addin), build.settings_in(addin)
    except (BadZipFile, PyOpenVBAError, KeyError):
        yield f"{addin} is damaged. {REINSTALL}"
        return

    if not Path(settings.python).exists():
        yield f"The add-in runs {settings.python}, which has moved or gone. {REINSTALL}"
    elif Path(settings.python) != Path(sys.executable):
        yield f"The add-in runs {settings.python}, not this {sys.executable}. {REINSTALL}"
    elif not all(held.get(name, "").endswith(text) for name, text in modules(settings).items()):
        yield f"The add-in is stale: another version of xlodds made it. {REINSTALL}"
    elif Path(settings.dll_folder) != Path(build.settings_for().dll_folder):
        yield f"The add-in looks for xlwings' DLL in {settings.dll_folder}, in vain. {REINSTALL}"


def python_problems() -> Iterator[str]:
    remedy = f"Run `pip install --force-reinstall xlwings=={build.XLWINGS_VERSION}`."
    folder = Path(build.settings_for().dll_folder)
    if (version := metadata.version("xlwings")) != build.XLWINGS_VERSION:
        yield f"The DLL of xlwings {version} does not match the add-in. {remedy}"
    elif missing := [name for name in build.DLL_NAMES.values() if not (folder / name).exists()]:
        yield f"{folder} lacks {' and '.join(missing)}. {remedy}"
    if "WindowsApps" in Path(sys.base_prefix).parts:
        yield (
            "This Python is from the Microsoft Store, and Excel cannot reach it. "
            "Install xlodds with a Python from python.org."
        )


def _addin() -> Path:
    """In the user's XLSTART, which Excel trusts and loads at every start."""
    return Path(os.environ["APPDATA"], "Microsoft", "Excel", "XLSTART", build.FILE_NAME)


def _is_store_excel() -> bool:
    return Path(os.environ["LOCALAPPDATA"], STORE_PACKAGE).is_dir()
