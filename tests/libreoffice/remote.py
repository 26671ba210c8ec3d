"""Works a running LibreOffice for driver.py, from a Python that has the `uno` module.

Each line of input is the JSON of a method of `Calc` and its arguments. Each gets a line back.
"""

import json
import sys
import time
import traceback
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.table import CellAddress

ERRORS = {
    503: "#NUM!",
    519: "#VALUE!",
    521: "#NULL!",
    524: "#REF!",
    525: "#NAME?",
    532: "#DIV/0!",
    32767: "#N/A",
}
FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".ods": "calc8"}
CONTENTS = 1 | 2 | 4 | 16  # numbers, dates, text and formulas


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(1200):
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.1)
    raise TimeoutError("LibreOffice did not start")


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Calc:
    def __init__(self, pipe):
        self.services = connect(pipe).ServiceManager
        self.desktop = self.services.createInstance("com.sun.star.frame.Desktop")
        self.book = None

    def open(self, path=None, read_only=False):
        self.close()
        url = Path(path).as_uri() if path else "private:factory/scalc"
        options = properties(Hidden=True, ReadOnly=read_only)
        self.book = self.desktop.loadComponentFromURL(url, "_blank", 0, options)
        assert self.book is not None, f"LibreOffice refuses {path}"

    def close(self):
        if self.book is not None:
            self.book.close(True)
            self.book = None

    def save(self, path):
        path = Path(path)
        self.book.storeToURL(path.as_uri(), properties(FilterName=FILTERS[path.suffix]))

    def recalculate(self):
        self.book.calculateAll()

    def state(self):
        return {
            "modified": self.book.isModified(),
            "can_undo": self.book.UndoManager.isUndoPossible(),
            "protected": [sheet.Name for sheet in self.book.Sheets if sheet.isProtected()],
        }

    def cells(self, place):
        """`place` is a defined name, `Sheet!A1:B2`, or `A1:B2` on the first sheet."""
        if self.book.NamedRanges.hasByName(place):
            return self.book.NamedRanges[place].ReferredCells
        sheet, _, address = place.rpartition("!")
        return self.book.Sheets[sheet or 0].getCellRangeByName(address)

    def write(self, place, rows):
        """Put constants in, from the top left cell of `place`."""
        sheet, corner = self.cells(place).Spreadsheet, self.cells(place).RangeAddress
        for top, row in enumerate(rows, corner.StartRow):
            for left, value in enumerate(row, corner.StartColumn):
                cell = sheet.getCellByPosition(left, top)
                if value is None:
                    cell.clearContents(CONTENTS)
                elif isinstance(value, str):
                    cell.String = value
                else:
                    cell.Value = value

    def enter(self, place, formula):
        """Type a formula, in Calc's syntax. Over several cells it is an array formula."""
        if ":" in place:
            self.cells(place).ArrayFormula = formula
        else:
            self.cells(place).Formula = formula

    def formula(self, place):
        return self.cells(place).getCellByPosition(0, 0).Formula

    def unprotect(self, password):
        self.book.Sheets[0].unprotect(password)

    def define_name(self, name, content):
        self.book.NamedRanges.addNewByName(name, content, CellAddress(), 0)

    def read(self, place):
        """Rows of values. A blank is "", and an error is its text, such as "#N/A"."""
        cells = self.cells(place)

        def error(left, top):
            code = cells.getCellByPosition(left, top).getError()
            return ERRORS.get(code, f"Err:{code}")

        return [
            [error(left, top) if value is None else value for left, value in enumerate(row)]
            for top, row in enumerate(cells.DataArray)
        ]

    def help(self, name):
        descriptions = self.services.createInstance("com.sun.star.sheet.FunctionDescriptions")
        found = {entry.Name: entry.Value for entry in descriptions.getByName(name)}
        return [found["Description"], [[a.Name, a.Description] for a in found["Arguments"]]]

    def required_arguments(self, name):
        descriptions = self.services.createInstance("com.sun.star.sheet.FunctionDescriptions")
        found = {entry.Name: entry.Value for entry in descriptions.getByName(name)}
        return [each.Name for each in found["Arguments"] if not each.IsOptional]

    def bind_event(self, event, script):
        """As Tools > Customize > Events does."""
        binding = uno.Any(
            "[]com.sun.star.beans.PropertyValue", properties(EventType="Script", Script=script)
        )
        uno.invoke(self._events(), "replaceByName", (event, binding))

    def event_bindings(self):
        events = self._events()
        scripts = {name: events.getByName(name)[1].Value for name in events.ElementNames}
        return {name: script for name, script in scripts.items() if script}

    def _events(self):
        return self.services.createInstance("com.sun.star.frame.GlobalEventBroadcaster").Events

    def use_current_book(self):
        """Work on the spreadsheet in the window that is in front. Returns its title, if any."""
        self.book = self.desktop.CurrentComponent
        return getattr(self.book, "Title", None)

    def wait_until_idle(self):
        """Until LibreOffice has handled its pending events and drawn its windows."""
        self.services.createInstance("com.sun.star.awt.Toolkit").processEventsToIdle()

    def call(self, name, *arguments):
        """Through FunctionAccess, as a macro would."""
        access = self.services.createInstance("com.sun.star.sheet.FunctionAccess")
        typed = (
            uno.Any("[][]any", tuple(map(tuple, each))) if isinstance(each, list) else each
            for each in arguments
        )
        return uno.invoke(access, "callFunction", (name, tuple(typed)))

    def quit(self):
        self.close()
        self.desktop.terminate()


if __name__ == "__main__":
    calc = Calc(sys.argv[1])
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        try:
            reply = {"result": getattr(calc, method)(*arguments)}
        except Exception:
            reply = {"failure": traceback.format_exc()}
        print(json.dumps(reply), flush=True)
