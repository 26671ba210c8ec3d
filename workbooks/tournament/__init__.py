"""tournament.xlsx: push and call ranges for a whole table, bubble factors and deals."""

from workbooks.book import Book
from workbooks.tournament import chart, deals, ranges, table


def design(book: Book) -> None:
    read = table.design(book)
    ranges.design(book)
    chart.design(book)
    deals.design(book, read)
