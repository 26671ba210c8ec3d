"""Makes an older LibreOffice, such as 7.4, know our functions in a workbook from Excel.

Its import leaves each as an unknown name, in small letters. Reading the formulas again mends that.
This runs in LibreOffice's Python, which may be as old as 3.8 and has none of our packages.
"""

# UNO makes its modules as they are imported.
# mypy: disable-error-code="import-not-found, misc"

import json
import re
from pathlib import Path
from typing import Any

import unohelper
from com.sun.star.task import XJob

FUNCTIONS = json.loads(Path(__file__).with_name("settings.json").read_bytes())["functions"]
UNKNOWN_CALL = rf"(?<![\w.])({'|'.join(FUNCTIONS).lower()})\("


class OnLoad(unohelper.Base, XJob):
    def __init__(self, context: Any) -> None:
        pass

    def execute(self, arguments: Any) -> None:
        mend(named(named(arguments)["Environment"])["Model"])


def named(values: Any) -> Any:
    return {each.Name: each.Value for each in values}


def mend(book: Any) -> None:
    names = [name for name in book.NamedRanges if re.search(UNKNOWN_CALL, name.Content)]
    if not names and not any(map(has_unknown_call, book.Sheets)):
        return
    modified = book.isModified()
    book.UndoManager.lock()
    # When this lock opens, Calc reads again every formula with a name in it that it did not know.
    # Unlike typing them afresh, that reaches arrays, protected sheets and read-only files.
    book.NamedRanges.addActionLock()
    try:
        for name in names:
            name.Content = name.Content
    finally:
        book.NamedRanges.removeActionLock()
        book.UndoManager.unlock()
    if book.isModified() != modified:
        book.setModified(modified)


def has_unknown_call(sheet: Any) -> bool:
    search = sheet.createSearchDescriptor()
    search.SearchString = UNKNOWN_CALL
    search.SearchRegularExpression = search.SearchCaseSensitive = True
    return sheet.findFirst(search) is not None


g_ImplementationHelper = unohelper.ImplementationHelper()  # noqa: N816
g_ImplementationHelper.addImplementation(OnLoad, "org.xlodds.OnLoad", ("org.xlodds.OnLoad",))
