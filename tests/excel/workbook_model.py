"""What pyOpenVBA's model of Excel lacks for opening a workbook: links, and Replace in an array.

The model cannot call an add-in from a cell, so tests watch which formulas are entered again.
These additions follow Microsoft's documentation. None was measured in Excel.
"""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from pyopenvba.apps.excel import _arrays, _events
from pyopenvba.apps.excel._model import DefinedName, Range
from pyopenvba.interpreter import EMPTY, VBAArray, VBARuntimeError, method


def patch_member(monkeypatch, name, owner=Range, **accessors):
    monkeypatch.setitem(owner._vba_members, name, replace(owner._vba_members[name], **accessors))


def watch_edits(monkeypatch):
    """A list that gets each cell, array or defined name whose formula is entered from now on."""
    entered, after_edit = [], _events.after_edit

    def record(cells, **options):
        entered.append(f"{cells.sheet.name}!{cells.vba_get('Address', [False, False])}")
        after_edit(cells, **options)

    def replace_in_array(block, what, replacement, *options):
        assert block.HasArray(), "a Replace that is not needed resets the Find dialog"
        corner, what = block.sheet.cell(block.first.top, block.first.left), what.replace("~~", "~")
        if what in corner.formula:
            corner.formula = corner.formula.replace(what, replacement)
            record(block)
        return True

    def define(name, formula):
        entered.append(name.vba_get("Name", []))
        name._set_refers_r1c1(formula)

    patch_member(monkeypatch, "referstor1c1", DefinedName, setter=define)
    monkeypatch.setattr(_events, "after_edit", record)
    patch_member(monkeypatch, "replace", getter=replace_in_array)
    return entered


def without_formula2(monkeypatch):
    """As in Excel 2019 and earlier."""

    def unknown(*arguments):
        raise VBARuntimeError(438, "Object doesn't support this property or method")

    patch_member(monkeypatch, "formula2", getter=unknown, setter=unknown)


def add_links(book, links):
    """Give the workbook LinkSources and ChangeLink, over the list `links`."""

    class Workbook(type(book)):
        vba_type_name = "Workbook"

        @method(name="LinkSources")
        def link_sources(self, kind):
            return VBAArray([(1, len(links))], items=list(links)) if links else EMPTY

        @method(name="ChangeLink")
        def change_link(self, old, new, kind):
            if any(sheet.ProtectContents() for sheet in self.sheets_):
                raise VBARuntimeError(1004, "ChangeLink method of Workbook class failed")
            links[links.index(old)] = new
            for sheet in self.sheets_:
                for cell in sheet.cells_.values():  # Excel shows no path for an add-in that is open
                    cell.formula = cell.formula.replace(f"'{old}'!", "")
            self.saved = False

    book.__class__ = Workbook


@contextmanager
def leaving_protected_view(excel, book):
    """Until the window has closed, calls that read or change the workbook fail."""

    def fail(*arguments):
        raise VBARuntimeError(1004, "Application-defined or object-defined error")

    excel.in_protected_view.append(book)
    with pytest.MonkeyPatch.context() as patch:
        patch_member(patch, "specialcells", getter=fail)
        yield
    excel.in_protected_view.remove(book)


def formulas_of(book):
    """Each formula in capitals, with the extent of its array and of its spill."""
    return {
        (sheet.name, *place): (
            cell.formula.upper(),
            _arrays.array_at(sheet, *place),
            place in sheet.spills,
        )
        for sheet in book.sheets_
        for place, cell in sheet.cells_.items()
        if cell.formula
    }
