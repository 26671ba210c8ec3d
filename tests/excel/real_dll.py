"""xlwings' DLL and COM server, called with the very Variants that VBA would pass. Windows only.

pywin32 will not do as the caller: it sends every error value as an omitted argument.
"""

import ctypes
from ctypes import byref, c_int32, c_uint32, c_void_p
from itertools import product

from tests.excel.simulated import ComError

EMPTY, NULL, LONG, DOUBLE, TEXT, OBJECT, ERROR, BOOLEAN, VARIANT = 0, 1, 3, 5, 8, 9, 10, 11, 12
ARRAY = 0x2000
GET_IDS_OF_NAMES, INVOKE = 5, 6  # places in IDispatch's table
NO_INTERFACE = ctypes.create_string_buffer(16)

automation = ctypes.WinDLL("oleaut32")
automation.SysAllocString.restype = automation.SafeArrayCreate.restype = c_void_p


class Content(ctypes.Union):
    _fields_ = (
        ("pointer", c_void_p),
        ("long", c_int32),
        ("double", ctypes.c_double),
        ("boolean", ctypes.c_int16),
        ("record", c_void_p * 2),
    )


class Variant(ctypes.Structure):
    _anonymous_ = ("content",)
    _fields_ = (("kind", ctypes.c_uint16), ("content", Content))


class Arguments(ctypes.Structure):
    _fields_ = (("values", c_void_p), ("names", c_void_p), ("count", c_uint32), ("named", c_uint32))


def packed(value, outermost=False):
    match value:
        case None:
            return Variant(EMPTY)
        case Variant():
            return value
        case ComError():
            return Variant(ERROR, Content(long=value.code))
        case bool():
            return Variant(BOOLEAN, Content(boolean=-value))
        case str():
            return Variant(TEXT, Content(pointer=automation.SysAllocString(value)))
        case int() | float():
            return Variant(DOUBLE, Content(double=value))
    has_rows = isinstance(value[0], tuple) and not outermost
    shape = [len(value), len(value[0])] if has_rows else [len(value)]
    first = 0 if outermost else 1
    bounds = (c_int32 * 4)(*(number for length in shape for number in (length, first)))
    array = c_void_p(automation.SafeArrayCreate(VARIANT, len(shape), bounds))
    for place in product(*map(range, shape)):
        element = value[place[0]][place[1]] if has_rows else value[place[0]]
        indices = (c_int32 * 2)(*(index + first for index in place))
        assert not automation.SafeArrayPutElement(array, indices, byref(packed(element)))
    return Variant(ARRAY | VARIANT, Content(pointer=array))


def unpacked(variant):
    """Only the kinds that our VBA expects: any other is a KeyError."""
    if variant.kind == ARRAY | VARIANT:
        return _elements(c_void_p(variant.pointer))
    if variant.kind == TEXT:
        return ctypes.wstring_at(variant.pointer) if variant.pointer else ""
    return {
        NULL: None,
        LONG: variant.long,
        DOUBLE: variant.double,
        BOOLEAN: bool(variant.boolean),
        OBJECT: variant,
    }[variant.kind]


def _elements(array):
    def span(dimension):
        first, last = c_int32(), c_int32()
        automation.SafeArrayGetLBound(array, dimension, byref(first))
        automation.SafeArrayGetUBound(array, dimension, byref(last))
        assert first.value == 0
        return range(last.value + 1)

    def element(*place):
        automation.SafeArrayGetElement(array, (c_int32 * 2)(*place), byref(found := Variant()))
        return unpacked(found)

    if automation.SafeArrayGetDim(array) == 1:
        return [element(index) for index in span(1)]
    return [[element(row, column) for column in span(2)] for row in span(1)]


class RealDll:
    def load(self, path):
        try:
            self.library = ctypes.WinDLL(path)
        except OSError:
            return 0
        return 1

    def activate(self, command, action):
        self.command, outcome = command, Variant()
        if self.library.XLPyDLLActivateAuto(byref(outcome), command.encode("mbcs"), action):
            raise OSError(unpacked(outcome))
        self.server = c_void_p(outcome.pointer)

    def call_udf(self, module, name, arguments):
        return self._invoke("CallUDF", module, name, packed(arguments, outermost=True))

    def evaluate(self, expression):
        """The value of a Python expression in the server."""
        return self._invoke("Var", self._invoke("Eval", expression))

    def _invoke(self, name, *arguments):
        number, result, failure = c_int32(), Variant(), (c_void_p * 8)()
        self._call(
            GET_IDS_OF_NAMES, NO_INTERFACE, byref(ctypes.c_wchar_p(name)), 1, 0, byref(number)
        )
        values = (Variant * len(arguments))(*map(packed, reversed(arguments)))
        passed = Arguments(ctypes.addressof(values), None, len(values), 0)
        self._call(
            INVOKE, number.value, NO_INTERFACE, 0, 3, byref(passed), byref(result), failure, None
        )
        return unpacked(result)

    def _call(self, place, *arguments):
        table = ctypes.cast(self.server, ctypes.POINTER(ctypes.POINTER(c_void_p)))[0]
        signature = ctypes.WINFUNCTYPE(ctypes.HRESULT, c_void_p, *[c_void_p] * len(arguments))
        signature(table[place])(self.server, *arguments)
