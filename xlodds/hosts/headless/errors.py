"""What a workbook raises, beyond the errors of bad poker input."""

from xlodds.errors import OddsError, UnreadableError


class WorkbookError(UnreadableError):
    """A file that is no sound workbook, or an address or an edit that does not fit the workbook."""


class UncomputableError(OddsError):
    """A formula that only a spreadsheet program can compute, or one that depends on such a one."""
