"""Whether a sheet of the results workbook, as openpyxl loads it, fits a screen of 1366 × 768."""

from openpyxl.utils.units import EMU_to_pixels

from xlodds.palette import FONT, WINDOW


def assert_fits(sheet):
    """Its columns and graphs are on the screen, and all its text is in the samples' font."""
    widths = {
        column: 0 if dimension.hidden else round(7 * dimension.width)
        for dimension in sheet.column_dimensions.values()
        for column in range(dimension.min, dimension.max + 1)
    }
    filled = [cell for row in sheet for cell in row if cell.value is not None]
    assert sum(widths.values()) <= WINDOW[0], (sheet.title, sum(widths.values()))
    assert {cell.column for cell in filled} <= set(widths), sheet.title
    assert {cell.font.name for cell in filled} == {FONT}, sheet.title
    for graph in sheet._charts:
        corner = graph.anchor.to
        left = sum(widths.get(column, 64) for column in range(1, corner.col + 1))
        assert left + EMU_to_pixels(corner.colOff) <= WINDOW[0], sheet.title
