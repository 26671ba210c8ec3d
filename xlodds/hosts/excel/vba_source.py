"""The add-in's VBA: the modules in vba/, with the registry and this computer's paths filled in."""

import keyword
import re
from importlib import metadata
from itertools import accumulate, islice
from typing import NamedTuple

from xlodds.resources import VBA
from xlodds.sheet import FUNCTIONS, WorksheetFunction

# The reserved identifiers of Microsoft's VBA Language Specification, 3.3.5.2.
_RESERVED = """
    abs addressof and any array as attribute boolean byref byte byval call case cbool cbyte ccur
    cdate cdbl cdec cdecl cint circle clng clnglng clngptr close const csng cstr currency cvar cverr
    date debug decimal declare defbool defbyte defcur defdate defdbl defdec defint deflng deflnglng
    deflngptr defobj defsng defstr defvar dim do doevents double each else elseif empty end endif
    enum eqv erase event exit false fix for friend function get global gosub goto if imp implements
    in input inputb int integer is lbound len lenb let like lineinput lock long longlong longptr
    loop lset me mod new next not nothing null on open option optional or paramarray preserve print
    private pset public put raiseevent redim rem resume return rset scale seek select set sgn shared
    single spc static stop string sub tab then to true type typeof ubound unlock until variant wend
    while with withevents write xor
"""
RESERVED_WORDS = frozenset(_RESERVED.split())

WRAPPER = """\
Public Function {name}({parameters}) As Variant
    {name} = AskPython("{name}", Array({arguments})){volatility}
End Function"""
VOLATILITY = "\n    Application.Volatile IsAnyPending()"

DESCRIPTION = """\
Private Sub Describe{name}()
    Describe "{name}", _
        {summary}, _
        Array({hints})
End Sub"""


class Settings(NamedTuple):
    python: str
    command: str
    dll_folder: str


def dll_name(bits: int) -> str:
    """The file name of the installed xlwings' DLL, for 32-bit or 64-bit Office."""
    return f"xlwings{bits}-{metadata.version('xlwings')}.dll"


def modules(settings: Settings) -> dict[str, str]:
    """Each module's name and source, in ASCII."""
    functions = [FUNCTIONS[name] for name in sorted(FUNCTIONS)]
    placeholders = {
        **{name: literal(text) for name, text in settings._asdict().items()},
        **{f"dll_{bits}": literal(dll_name(bits)) for bits in (32, 64)},
        "function_names": literal(f" {' '.join(sorted(FUNCTIONS))} "),
        "wrappers": "\n\n".join(map(_wrapper, functions)),
        "calls": "\n".join(f"    Describe{function.name}" for function in functions),
        "descriptions": "\n\n".join(map(_description, functions)),
    }
    return {
        path.stem: path.read_text(encoding="ascii").format_map(placeholders).replace("\n", "\r\n")
        for path in sorted([*VBA.glob("*.bas"), *VBA.glob("*.cls")])
    }


def parameter_names(function: WorksheetFunction) -> list[str]:
    """Names that both VBA and Python take. In VBA the function's own name holds its result."""
    taken = RESERVED_WORDS | {function.name.lower(), *keyword.kwlist}
    return [each.name + "_" * (each.name.lower() in taken) for each in function.parameters]


def literal(text: str) -> str:
    """A VBA expression for `text` that works in every code page and fits VBA's line limit."""
    pieces = iter(map(_piece, re.findall(r"[ -~]{1,300}|.", text, re.DOTALL) or [""]))
    return " & _\n        ".join(iter(lambda: " & ".join(islice(pieces, 20)), ""))


def _piece(text: str) -> str:
    if text.isascii() and text.isprintable():
        return '"' + text.replace('"', '""') + '"'
    units = memoryview(text.encode("utf-16-le")).cast("H")
    return " & ".join(f"ChrW({unit})" for unit in units)


def _wrapper(function: WorksheetFunction) -> str:
    names = parameter_names(function)
    # In VBA, all that follows an Optional is one too.
    may_be_left_out = (each.may_be_left_out for each in function.parameters)
    declared = (
        f"{'Optional ' * optional}{name} As Variant"
        for name, optional in zip(names, accumulate(may_be_left_out, max), strict=True)
    )
    return WRAPPER.format(
        name=function.name,
        parameters=", ".join(declared),
        arguments=", ".join(names),
        volatility=VOLATILITY * function.may_be_pending,
    )


def _description(function: WorksheetFunction) -> str:
    hints = ", _\n            ".join(literal(each.help) for each in function.parameters)
    return DESCRIPTION.format(name=function.name, summary=literal(function.summary), hints=hints)
