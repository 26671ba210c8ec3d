"""Making xlodds.xlam without Excel, and reading one back."""

# mypy: disable-error-code="import-untyped"

import ctypes
import io
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

from pyopenvba import ExcelFile
from pyopenvba.cfb import CFB
from pyopenvba.interpreter import Interpreter

from xlodds.hosts.checkup import SetupError, python_options
from xlodds.hosts.excel.vba_source import Settings, modules

FILE_NAME = "xlodds.xlam"

# pyOpenVBA's template names an author of its own.
PROPERTIES_PART = "docProps/core.xml"
PROPERTIES = """\
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<cp:coreProperties xmlns:dc="http://purl.org/dc/elements/1.1/"
  xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties">
  <dc:creator>xlodds</dc:creator>
</cp:coreProperties>
"""

# [MS-OVBA] 2.3.4.1 has a writer give the version FFFF and no cached code, so that Excel compiles
# the source. pyOpenVBA keeps its template's version, and fills the cache with zeros.
PROJECT_PART = "xl/vbaProject.bin"
NO_CACHED_CODE = bytes.fromhex("CC61 FFFF 00 0100")


def write_addin(folder: Path, python: str = sys.executable) -> Path:
    # Built in a temporary folder, because Excel opens any file in XLSTART, even a half-written one.
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, FILE_NAME)
        with ExcelFile.create_new(draft) as addin:
            project = addin.vba_project()
            project.delete_module("Module1")
            for name, source in modules(settings_for(python)).items():
                if name in addin.module_names():
                    addin.set_module(name, source)
                else:
                    project.add_module(name, source)
            addin.save()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE_NAME).write_bytes(_finished(draft))
    return folder / FILE_NAME


def settings_for(python: str = sys.executable) -> Settings:
    # The DLL puts a class id of its own in place of $(CLSID).
    options = " ".join([*python_options("xlodds.hosts.excel"), "$(CLSID)"])
    return Settings(python, f'"{_path_for_the_dll(python)}" {options}', str(_dll_folder()))


def modules_in(addin: Path) -> dict[str, str]:
    with ExcelFile(addin) as file:
        return {name: file.get_module(name) for name in file.module_names()}


def settings_in(addin: Path) -> Settings:
    vba = Interpreter()
    vba.add_module(modules_in(addin)["Settings"])
    return Settings(*map(vba.run, ("PythonPath", "PythonCommand", "DllFolder")))


def _finished(draft: Path) -> bytes:
    with ZipFile(draft) as original, ZipFile(buffer := io.BytesIO(), "w") as copy:
        project = CFB.from_bytes(original.read(PROJECT_PART))
        project.write_stream_in_storage("VBA", "_VBA_PROJECT", NO_CACHED_CODE)
        ours = {PROPERTIES_PART: PROPERTIES.encode(), PROJECT_PART: project.to_bytes()}
        for part in original.infolist():
            copy.writestr(part, ours.get(part.filename) or original.read(part))
    return buffer.getvalue()


def _dll_folder() -> Path:
    """Wherever the installer put xlwings' DLLs. Only its wheel for Windows has them."""
    dlls = (file for file in metadata.files("xlwings") or () if file.suffix == ".dll")
    return next((Path(file.locate()).resolve().parent for file in dlls), Path(sys.prefix))


def _path_for_the_dll(python: str) -> str:
    """The DLL takes its command in the ANSI code page, and reads any $(...) as a macro."""
    if sys.platform == "win32" and not _is_ansi(python):
        short = ctypes.create_unicode_buffer(len(python) * 4)
        ctypes.windll.kernel32.GetShortPathNameW(python, short, len(short))
        python = short.value or python
    if "$(" in python or (sys.platform == "win32" and not _is_ansi(python)):
        raise SetupError(
            f"Excel cannot start a program at {python}. "
            r"Install xlodds in a folder with a plainer name, such as C:\xlodds."
        )
    return python


def _is_ansi(text: str) -> bool:
    return text.encode("mbcs", "replace").decode("mbcs") == text
