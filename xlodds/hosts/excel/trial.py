"""Asking for the known answer on Windows: through the DLL as the add-in does, and through Excel."""

# mypy: disable-error-code="import-untyped"

import ctypes
import struct
import subprocess
import sys
import time
from pathlib import Path

from xlodds.hosts.checkup import (
    KNOWN_ARGUMENTS,
    KNOWN_FUNCTION,
    Finding,
    known_answer_finding,
    known_formula,
)
from xlodds.hosts.excel.build import DLL_NAMES
from xlodds.hosts.excel.values import as_block
from xlodds.hosts.excel.vba_source import Settings
from xlodds.sheet import ErrorValue

if sys.platform != "win32":
    raise ImportError("Only Windows has COM.")

import pythoncom
import pywintypes
import win32com.client

START_PYTHON, STOP_PYTHON = 1, -1


class Variant(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_uint16 * 4),
        ("pointer", ctypes.c_void_p),
        ("rest", ctypes.c_void_p),
    )


def through_dll(settings: Settings) -> Finding:
    dll = ctypes.WinDLL(str(Path(settings.dll_folder, DLL_NAMES[8 * struct.calcsize("P")])))
    command = f"{settings.command} {time.time_ns()}".encode("mbcs")  # numbered, as in vba/
    outcome = Variant()
    if dll.XLPyDLLActivateAuto(ctypes.byref(outcome), command, START_PYTHON):
        cause = _complaint(settings) or " ".join(ctypes.wstring_at(outcome.pointer).split())
        return Finding(False, f"The add-in's Python does not start: {cause}")
    try:
        interface = pythoncom.ObjectFromAddress(outcome.pointer, pythoncom.IID_IDispatch)
        server = win32com.client.dynamic.DumbDispatch(interface)
        server._FlagAsMethod("CallUDF")
        request = (KNOWN_FUNCTION, *KNOWN_ARGUMENTS)
        *_, result = server.CallUDF("xlodds.hosts.excel.server", "answer", request)
    except pywintypes.com_error as error:
        return Finding(False, f"The add-in's Python does not answer: {error}")
    finally:
        dll.XLPyDLLActivateAuto(ctypes.byref(outcome), command, STOP_PYTHON)
    return known_answer_finding(result, "through xlwings' DLL")


def _complaint(settings: Settings) -> str:
    """Why the server cannot load, which the DLL does not pass on."""
    command = [settings.python, "-E", "-P", "-c", "import xlodds.hosts.excel.server"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    return done.stderr.decode(errors="replace").strip().rpartition("\n")[2]


def has_excel() -> bool:
    try:
        pywintypes.IID("Excel.Application")
    except pywintypes.com_error:
        return False
    return True


def through_excel(addin: Path) -> Finding:
    """Type the formula into a new Excel, which is on show in case it has a dialog to put up."""
    try:
        excel = win32com.client.DispatchEx("Excel.Application")
        try:
            excel.Visible = True
            book = excel.Workbooks.Add()
            excel.Workbooks.Open(str(addin), 0, True)  # an Excel started so ignores XLSTART
            cell = book.Worksheets(1).Range("A1")
            cell.Formula = f"={known_formula()}"
            [[result]] = as_block(cell.Value2)
        finally:
            excel.DisplayAlerts = False
            excel.Quit()
    except pywintypes.com_error as error:
        return Finding(False, f"Excel did not run the check: {error}")
    if result is ErrorValue.NAME:
        return Finding(
            False,
            "Excel does not run the add-in. Under File > Options > Trust Center, see that add-ins "
            "and trusted locations are not disabled. Security software may also stop Excel from "
            "starting Python.",
        )
    return known_answer_finding(result, "in Excel")
