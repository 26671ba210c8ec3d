"""The workbook of results. It calls none of our functions, so it opens with no add-in."""

import gc
from collections.abc import Sequence
from tempfile import TemporaryDirectory
from typing import BinaryIO

import xlsxwriter

from xlodds.histories.bankroll import cash_samples, tournament_samples
from xlodds.histories.grading import Graded
from xlodds.histories.importing import Skipped
from xlodds.histories.pools import pools_of
from xlodds.histories.report import lists
from xlodds.histories.report.bankroll import write_bankroll
from xlodds.histories.report.review import write_review
from xlodds.histories.report.sheet import DEFAULT_FONT, MAX_ROWS, Sheet
from xlodds.histories.report.shoves import write_shoves
from xlodds.histories.report.starting_hands import write_opens, write_starting_hands
from xlodds.histories.report.statistics import (
    write_leaks,
    write_players,
    write_postflop,
    write_statistics,
)
from xlodds.histories.report.summary import write_summary
from xlodds.histories.report.tournaments import write_tournaments
from xlodds.histories.review.decisions import Review
from xlodds.histories.summaries import PlayedTournament
from xlodds.histories.totals import Result, before_rake_note, by_currency
from xlodds.histories.tournament_totals import left_out_notes
from xlodds.limits import at_most


def write_workbook(
    file: BinaryIO,
    results: Sequence[Result],
    skipped: Sequence[Skipped],
    tournaments: Sequence[PlayedTournament] = (),
    graded: Sequence[Graded] | None = None,
    prizes: Sequence[float] | None = None,
    reviews: Sequence[Review] | None = None,
) -> None:
    at_most(MAX_ROWS - 1, max(len(results), len(skipped)), "hands for one workbook")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            _write(file, scratch, results, skipped, tournaments, graded, prizes, reviews)
        except (KeyboardInterrupt, OSError) as error:
            # Windows deletes no open file, and only freeing an unfinished book closes its own.
            error.__traceback__ = error.__context__ = None
            gc.collect()
            raise


def _write(
    file: BinaryIO,
    scratch: str,
    results: Sequence[Result],
    skipped: Sequence[Skipped],
    tournaments: Sequence[PlayedTournament],
    graded: Sequence[Graded] | None,
    prizes: Sequence[float] | None,
    reviews: Sequence[Review] | None,
) -> None:
    currencies, pools = by_currency(results), pools_of(results)
    options = {"constant_memory": True, "default_format_properties": DEFAULT_FONT}
    book = xlsxwriter.Workbook(file, options | {"tmpdir": scratch})
    if results:
        write_summary(Sheet(book, "Summary"), currencies, len(skipped))
        write_leaks(Sheet(book, "Leaks"), pools)
        write_statistics(Sheet(book, "Statistics"), pools)
        write_postflop(Sheet(book, "Postflop"), pools)
    if reviews is not None:
        write_review(Sheet(book, "Review"), reviews)
    if tournaments:
        write_tournaments(Sheet(book, "Tournaments"), tournaments)
    cash, series = cash_samples(results), tournament_samples(tournaments)
    if cash or series:
        warnings = before_rake_note(results), *left_out_notes(tournaments)
        write_bankroll(Sheet(book, "Bankroll"), cash, series, warnings)
    if graded is not None:
        write_shoves(Sheet(book, "Shoves"), graded, prizes)
    if results:
        write_opens(Sheet(book, "Opens"), pools)
        write_starting_hands(Sheet(book, "Starting hands"), currencies)
        write_players(Sheet(book, "Players"), pools)
        lists.write_hands(Sheet(book, "Hands"), results)
        lists.write_all_ins(Sheet(book, "All-ins"), results)
    lists.write_skipped(Sheet(book, "Skipped"), skipped)
    try:
        book.close()
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None  # the OSError, such as a full disk
