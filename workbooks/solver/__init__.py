"""solver.xlsx: a three-bet pot on the flop, with a sheet for each thing that a coach asks of it."""

from workbooks import pot_choice, range_book
from workbooks.book import Book
from workbooks.solver import classes, compare, drill, hand, locks, next_card, spot, strategy


def design(book: Book) -> None:
    steps = strategy.design(book)
    spot.design(book)
    hand.design(book)
    classes.design(book)
    next_card.design(book, steps)
    compare.design(book)
    locks.design(book)
    drill.design(book)
    range_book.book_sheet(book, pot_choice.USE)
