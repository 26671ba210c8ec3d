"""Making xlodds.oxt: the files in `extension/`, and the rest made from the registry."""

import inspect
import json
import sys
import zipfile
import zlib
from importlib import metadata
from pathlib import Path

from xlodds.hosts.checkup import python_options
from xlodds.hosts.libreoffice.help_file import argument_names, help_file
from xlodds.sheet import FUNCTIONS, WorksheetFunction

FILE_NAME = "xlodds.oxt"
IDENTIFIER = "org.xlodds"
SERVICE = "org.xlodds.Addin"  # saved files hold this name, so it must never change

EXTENSION = Path(__file__).with_name("extension")
FIXED_FILES = (
    "META-INF/manifest.xml",
    "Events.xcu",
    "addin.py",
    "pythonpath/xlodds_background.py",
    "pythonpath/xlodds_wrapping.py",
    "xlodds.components",
    "xlodds/dialog.xlb",
    "xlodds/script.xlb",
)
ON_LOAD = "xlodds/OnLoad.xba"

KINDS = ("number", "text", "table")  # of result
ROWS = "sequence< sequence< any > >"
BOOK = "[in] com::sun::star::beans::XPropertySet book"  # Calc fills it in, unseen by the user

INTERFACE = """\
module org {{ module xlodds {{
interface XFunctions {{
{methods}
}};
}}; }};
"""

DESCRIPTION = """\
<?xml version="1.0" encoding="UTF-8"?>
<description xmlns="http://openoffice.org/extensions/description/2006">
  <identifier value="{identifier}"/>
  <version value="{version}"/>
  <display-name><name lang="en">xlodds: poker odds</name></display-name>
</description>
"""


def write_addin(folder: Path, python: str = sys.executable) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    description = DESCRIPTION.format(identifier=IDENTIFIER, version=version(python))
    with zipfile.ZipFile(folder / FILE_NAME, "w", zipfile.ZIP_DEFLATED) as extension:
        for name, text in {**_files(python), "description.xml": description}.items():
            extension.writestr(name, text)
    return folder / FILE_NAME


def version(python: str = sys.executable) -> str:
    """Our version and a checksum of the contents, so that an outdated extension is noticed."""
    return f"{metadata.version('xlodds')}.{zlib.crc32(json.dumps(_files(python)).encode())}"


def _files(python: str) -> dict[str, str]:
    functions = [FUNCTIONS[name] for name in sorted(FUNCTIONS)]
    settings = {
        "service": SERVICE,
        "command": [python, *python_options("xlodds.hosts.libreoffice")],
        "functions": {
            kind: [function.name for function in functions if _kind(function) == kind]
            for kind in KINDS
        },
        "may_be_pending": [function.name for function in functions if function.may_be_pending],
    }
    return {
        **{name: _source(name) for name in FIXED_FILES},
        ON_LOAD: _source(ON_LOAD).format(
            service=SERVICE, names="|".join(sorted(FUNCTIONS)).lower()
        ),
        "XFunctions.idl": INTERFACE.format(methods="\n".join(map(_method, functions))),
        "CalcAddIns.xcu": help_file(SERVICE, functions),
        "settings.json": json.dumps(settings, indent=1),
    }


def _source(name: str) -> str:
    return (EXTENSION / name).read_text(encoding="utf-8")


def _method(function: WorksheetFunction) -> str:
    # Only `any` can be a lone text, an error or a result that changes, and Python cannot return an
    # array as one.
    result = "any" if _kind(function) == "text" or function.may_be_pending else ROWS
    arguments = [BOOK] if _kind(function) == "table" or function.may_be_pending else []
    for name, parameter in zip(argument_names(function), function.parameters, strict=True):
        # Only an argument of type `any` may be omitted, and the wizard calls it optional.
        is_required = function.in_background and not parameter.may_be_left_out
        arguments.append(f"[in] {ROWS if is_required else 'any'} {name}")
    return f"    {result} {function.name}({', '.join(arguments)});"


def _kind(function: WorksheetFunction) -> str:
    result = inspect.signature(function.compute).return_annotation
    return "text" if result is str else "number" if result in (float, int) else "table"
