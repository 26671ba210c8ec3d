"""The number formats of cells, such as `0.00%`."""

from xlodds.hosts.headless.addresses import Area, CellAddress, area_between, read_corners
from xlodds.hosts.headless.xlsx.package import Package
from xlodds.hosts.headless.xlsx.reading import main_part
from xlodds.hosts.headless.xlsx.rows import SheetRows, inherited_style, is_true, whole_number

GENERAL, TEXT, INVISIBLE = "General", "@", ";;;"

# A file gives only the number of these. Excel shows dates in the computer's style; we use ISO's.
_STANDARD = {
    **dict(enumerate([GENERAL, "0", "0.00", "#,##0", "#,##0.00"])),
    **dict(enumerate(["0%", "0.00%", "0.00E+00"], 9)),
    **dict(enumerate(["yyyy-mm-dd", "d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM"], 14)),
    **dict(enumerate(["h:mm:ss AM/PM", "h:mm", "h:mm:ss", "yyyy-mm-dd h:mm"], 19)),
    **dict.fromkeys([37, 38], "#,##0_);(#,##0)"),
    **dict.fromkeys([39, 40], "#,##0.00_);(#,##0.00)"),
    49: TEXT,
}


def number_formats(package: Package, part: str, area: Area) -> dict[CellAddress, str]:
    """The format of each cell in the area. A data bar that hides its number makes it invisible."""
    codes = {str(number): code for number, code in _STANDARD.items()}
    by_style = {}
    for styles in map(package.tree, package.related(main_part(package), "styles")):
        for own in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[own.get("numFmtId", "")] = own.get("formatCode", GENERAL)
        for number, entry in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            by_style[str(number)] = codes.get(entry.get("numFmtId", ""), GENERAL)

    rows, listed = SheetRows(package, part), {}
    for number, row in rows:
        if area.top <= number <= area.bottom:
            cells, root = dict(rows.cells(number, row)), row.getroottree().getroot()
            for place in area._replace(top=number, bottom=number).places():
                cell = cells.get(place.column)
                style = inherited_style(root, row, place.column) if cell is None else cell.get("s")
                listed[place] = style
    formats = {}
    for place in area.places():
        style = listed[place] if place in listed else inherited_style(rows.root, None, place.column)
        formats[place] = by_style.get(style or "0", GENERAL)
    for rule in rows.root.iterfind("{*}conditionalFormatting"):
        if rule.find("{*}cfRule/{*}dataBar[@showValue='0']") is not None:
            for corners in filter(None, map(read_corners, rule.get("sqref", "").split())):
                if hidden := area.overlap(area_between(area.sheet, corners)):
                    formats |= dict.fromkeys(hidden.places(), INVISIBLE)
    return formats


def hidden_columns(package: Package, part: str, area: Area) -> list[int]:
    """Which of the area's columns are hidden, counted from 0."""
    rows = SheetRows(package, part)
    first = next((row for _, row in rows), None)  # the columns come before it
    root = rows.root if first is None else first.getroottree().getroot()
    spans = [
        range(whole_number(columns.get("min")), whole_number(columns.get("max")) + 1)
        for columns in root.iterfind("{*}cols/{*}col")
        if is_true(columns.get("hidden"))
    ]
    columns = enumerate(range(area.left, area.right + 1))
    return [place for place, column in columns if any(column in span for span in spans)]
