"""The built add-in, running in pyOpenVBA's VBA interpreter and its model of Excel.

The interpreter cannot call a DLL, so the two Declares go to a Python object instead: on Linux a
stand-in, and under Wine one that calls the real DLL. Nor does it know WithEvents, so a test
calls the event's handler itself. Every other line of VBA runs as shipped.
"""

from dataclasses import dataclass

from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.interpreter import (
    EMPTY,
    MISSING,
    NULL,
    VBAArray,
    VBAErrorValue,
    VBAInt,
    VBAObject,
    VBARuntimeError,
    member,
    method,
    setter,
)

from xlodds.hosts.excel.build import modules_in
from xlodds.sheet import ErrorValue

# From Microsoft's page on XlCVError, apart from the table in the code under test.
CV_ERRORS = {
    2000: ErrorValue.NULL,
    2007: ErrorValue.DIV0,
    2015: ErrorValue.VALUE,
    2023: ErrorValue.REF,
    2029: ErrorValue.NAME,
    2036: ErrorValue.NUM,
    2042: ErrorValue.NA,
    2045: ErrorValue.SPILL,
}
SHOWN_ERRORS = CV_ERRORS | {2043: "#GETTING_DATA"}
INTERRUPT, ERROR_HANDLER = 1, 2  # of XlEnableCancelKey

DECLARES = """
Public Outside As Object

Public Function StrPtr(ByVal text As String) As String
    StrPtr = text
End Function

Public Function LoadLibraryW(ByVal path As String) As Long
    LoadLibraryW = Outside.Load(path)
End Function

Public Function XLPyDLLActivateAuto(outcome, ByVal line As String, ByVal action As Long) As Long
    On Error GoTo Failed
    Set outcome = Outside.Activate(line, action)
    Exit Function
Failed:
    outcome = Err.Description
    XLPyDLLActivateAuto = &H80004005
End Function
"""


@dataclass(frozen=True)
class Reference:
    address: str


@dataclass(frozen=True)
class ComError:
    """A Variant of type VT_ERROR."""

    code: int


def to_com(value):
    if isinstance(value, VBAArray):
        spans = [range(low, high + 1) for low, high in value.bounds]
        if len(spans) == 1:
            return tuple(to_com(value.get([index])) for index in spans[0])
        return tuple(tuple(to_com(value.get([r, c])) for c in spans[1]) for r in spans[0])
    if isinstance(value, VBAErrorValue):
        return ComError(0x800A0000 + value.number - 2**32)
    if value is MISSING:
        return ComError(0x80020004 - 2**32)
    return None if value is EMPTY else value


def from_com(value):
    if isinstance(value, list | tuple):
        return VBAArray([(0, len(value) - 1)], items=[from_com(each) for each in value])
    if value is None:
        return NULL
    return VBAInt(value, "Long") if type(value) is int else value


def _has_long_variant(result):
    """What Excel cannot take, as measured in xlwings' issue 456."""
    is_variants = isinstance(result, VBAArray) and result.element_type == "Variant"
    return is_variants and any(isinstance(item, str) and len(item) > 255 for item in result.items)


def with_errors_as(convert, value):
    if isinstance(value, tuple):
        return tuple(with_errors_as(convert, each) for each in value)
    return convert(value.code) if isinstance(value, ComError) else value


class Outside(VBAObject):
    """The DLL and its server, as VBA sees them."""

    def __init__(self, dll):
        self.dll = dll

    @method(name="Load")
    def load(self, path):
        return VBAInt(self.dll.load(path), "Long")

    @method(name="Activate")
    def activate(self, command, action):
        self._trapped(self.dll.activate, command, int(action))
        return self

    @method(name="CallUDF")
    def call_udf(self, *arguments):
        return from_com(self._trapped(self.dll.call_udf, *map(to_com, arguments)))

    def _trapped(self, call, *arguments):
        try:
            return call(*arguments)
        except OSError as error:
            raise VBARuntimeError(440, str(error)) from error


class ProtectedViewWindow(VBAObject):
    def __init__(self, book):
        self.book = book

    @member(name="Workbook")
    def workbook(self):
        return self.book


class Excel:
    def __init__(self, addin, dll):
        self.app = ExcelApplication()
        self.app.add_workbook()
        self.outside = Outside(dll)
        self.described = []
        self.addin_is_hidden = True
        self.refusals = 0  # how often MacroOptions is yet to fail
        self.in_protected_view = []  # workbooks
        self.cancel_key = INTERRUPT
        self.is_volatile = self.is_in_function = False  # of the call in hand, or the latest
        self.timers = []  # (when, macro)
        self.calculate = lambda: None

        excel = self

        class Application(type(self.app.application)):
            vba_type_name = "Application"

            @method(name="MacroOptions")
            def macro_options(self, macro, description, category, argumentdescriptions):
                if excel.refusals:
                    excel.refusals -= 1
                    raise VBARuntimeError(1004, "Cannot edit a macro on a hidden workbook.")
                excel.described.append((macro, description, category, to_com(argumentdescriptions)))

            @member(name="EnableCancelKey")
            def cancel_key(self):
                return VBAInt(excel.cancel_key, "Long")

            @setter("EnableCancelKey")
            def set_cancel_key(self, mode):
                excel.cancel_key = int(mode)

            @method(name="Volatile")
            def volatile(self, is_volatile):
                excel.is_volatile = bool(is_volatile)

            @method(name="Calculate")
            def calculate(self):
                excel.calculate()

            @method(name="OnTime")
            def on_time(self, when, macro, latest=MISSING, schedule=MISSING):
                assert latest is MISSING, "the macro would be lost while a cell is being edited"
                timer, schedule = (when, macro), schedule is MISSING or schedule
                if excel.is_in_function or not (schedule or timer in excel.timers):
                    raise VBARuntimeError(1004, "Method 'OnTime' of object '_Application' failed")
                (excel.timers.append if schedule else excel.timers.remove)(timer)

            @member(name="ProtectedViewWindows")
            def protected_view_windows(self):
                windows = list(map(ProtectedViewWindow, excel.in_protected_view))
                return VBAArray([(1, len(windows))], items=windows)

        class Workbook(type(self.app.workbook)):
            vba_type_name = "Workbook"

            @setter("IsAddin")
            def hide(self, hidden):
                excel.addin_is_hidden = hidden

        self.app.application.__class__ = Application
        self.app.workbook.__class__ = Workbook
        for name, source in modules_in(addin).items():
            if name != "Sheet1":
                kind = "document" if name == "ThisWorkbook" else "standard"
                module = self.app.add_module(
                    source.replace("WithEvents ", ""), name=name, kind=kind
                )
                module.parsed.declares.clear()
        declares = self.app.add_module(DECLARES, name="Declares")
        declares.initialise()
        declares.variables["outside"].set(self.outside)

    def press_escape(self):
        """As Microsoft's page on EnableCancelKey says, if the user then chooses End."""
        if self.cancel_key == INTERRUPT:
            raise SystemExit("Esc has ended the macro")
        if self.cancel_key == ERROR_HANDLER:
            raise VBARuntimeError(18, "User interrupt occurred")

    def run(self, statement):
        self.app.add_module(f"Sub Statement()\n{statement}\nEnd Sub", name="Scratch")
        self.app.run("Statement")

    def call(self, name, *arguments):
        """What a cell's formula gets: one value, or rows of them. None is an omitted argument."""
        self.is_in_function = True
        try:
            result = self.app.interpreter.run(name, [*map(self._argument, arguments)])
        finally:
            self.is_in_function = False
        if _has_long_variant(result):
            return ErrorValue.VALUE
        cells = with_errors_as(lambda code: SHOWN_ERRORS[code & 0xFFFF], to_com(result))
        return [list(row) for row in cells] if isinstance(cells, tuple) else cells

    def _argument(self, value):
        if isinstance(value, Reference):
            return self.app.application.vba_get("Range", [value.address])
        if not isinstance(value, list):
            return MISSING if value is None else value
        if len(value) == 1:  # Excel gives a constant of one row a single dimension
            return VBAArray([(1, len(value[0]))], items=list(value[0]))
        by_column = [cell for column in zip(*value, strict=True) for cell in column]
        return VBAArray([(1, len(value)), (1, len(value[0]))], items=by_column)
