"""Small workbooks for tests, written by other programs' libraries and edited as plain text."""

import zipfile

import openpyxl
import xlsxwriter

SHEET = "xl/worksheets/sheet1.xml"


def write(path, cells=(), arrays=(), spills=(), names=(), finish=None, **options):
    """One sheet, S, by XlsxWriter. A formula with its stored value is a pair."""
    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet("S")
        for address, formula in dict(arrays).items():
            sheet.write_array_formula(address, formula)
        for address, formula in dict(spills).items():
            sheet.write_dynamic_array_formula(address, formula)
        for address, value in dict(cells).items():
            if isinstance(value, tuple):
                sheet.write_formula(address, value[0], None, value[1])
            else:
                sheet.write(address, value)
        for name, formula in dict(names).items():
            book.define_name(name, formula)
        if finish:
            finish(book, sheet)
    return path


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pack(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return path


def edit(path, part, old, new):
    contents = parts(path)
    assert old.encode() in contents[part], old
    contents[part] = contents[part].replace(old.encode(), new.encode())
    return pack(path, contents)


def with_rows(path, rows):
    """A workbook whose sheet holds just this XML, as a spreadsheet program would have saved it."""
    edit(write(path), SHEET, "<sheetData/>", f"<sheetData>{rows}</sheetData>")
    return edit(path, "xl/workbook.xml", ' fullCalcOnLoad="1"', "")


def add_links(path, targets):
    """Give the workbook links [1], [2] and so on to other files, as Excel saves them."""
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.externalLink+xml"
    listed = ""
    for number, target in enumerate(targets, 1):
        name = f"externalLinks/externalLink{number}.xml"
        link = (
            '<externalLink xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
            f'<externalBook xmlns:r="{office}" r:id="rId1"/></externalLink>'
        )
        where = (
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            f'<Relationship Id="rId1" Type="{office}/externalLinkPath" Target="{target}" '
            'TargetMode="External"/></Relationships>'
        )
        rels = f"xl/externalLinks/_rels/externalLink{number}.xml.rels"
        pack(path, parts(path) | {f"xl/{name}": link, rels: where})
        add_part_entries(path, name, f"link{number}", "externalLink", kind)
        listed += f'<externalReference r:id="link{number}"/>'
    listed = f"</sheets><externalReferences>{listed}</externalReferences>"
    return edit(path, "xl/workbook.xml", "</sheets>", listed)


def add_part_entries(path, name, identifier, relation, content_type):
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationship Id="{identifier}" Type="{office}/{relation}" Target="{name}"/>'
    edit(path, "xl/_rels/workbook.xml.rels", "</Relationships>", f"{link}</Relationships>")
    override = f'<Override PartName="/xl/{name}" ContentType="{content_type}"/>'
    edit(path, "[Content_Types].xml", "</Types>", f"{override}</Types>")


def stored(path, address, sheet="S"):
    """The values in the file, as another library reads them."""
    found = openpyxl.load_workbook(path, data_only=True)[sheet][address]
    return [[cell.value for cell in row] for row in found] if ":" in address else found.value


def formula_in(path, address, sheet="S"):
    value = openpyxl.load_workbook(path)[sheet][address].value
    return getattr(value, "text", value)
