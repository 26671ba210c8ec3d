"""Worksheet functions for the odds at a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from xlodds import limits
from xlodds.engine.questions import comparisons
from xlodds.engine.questions.odds import HI_LO_TITLES, Odds, known_hand_odds, odds_of
from xlodds.engine.settings import Settings
from xlodds.engine.table import Table, check_deck
from xlodds.errors import ImpossibleDealError, quoted
from xlodds.poker.cards import Cards, cards_text
from xlodds.poker.games import HOLDEM, Game
from xlodds.poker.seats import Seat, seat_of
from xlodds.sheet import background, error_log
from xlodds.sheet.arguments import (
    AUTO,
    Board,
    Dead,
    GameName,
    Hands,
    Hero,
    OneSeat,
    Opponents,
    PlayedGame,
    RawCells,
    Seats,
    Seed,
    Text,
    TrialCount,
    Trials,
)
from xlodds.sheet.cells import BLANK, Block
from xlodds.sheet.columns import CellOrRows, Columns, Rows, Shown, beside
from xlodds.sheet.descriptions import Games
from xlodds.sheet.registry import FUNCTIONS, worksheet_function

ODDS = Columns(Odds.COLUMNS)
EQUITY = Columns(Odds.COLUMNS, first=1)
HI_LO = {columns: replace(columns, renamed=HI_LO_TITLES) for columns in (ODDS, EQUITY)}
SHOWDOWN = Columns(comparisons.Showdown.COLUMNS)
ERRORS = Columns(error_log.COLUMNS)
DEFAULT_TRIALS = 1_000_000

IN_HI_LO = " Hi-lo also offers high and low, and heads win and tie Scoop and Part."
Show = Annotated[Text, ODDS, ODDS.help() + IN_HI_LO]


@worksheet_function('=HANDEQUITY("Ks9h4h", {"AhKh";"QsQd"})')
def handequity(
    board: Board, hands: Hands, dead: Dead = (), show: Show = "", game: PlayedGame = HOLDEM
) -> Rows:
    """The exact odds of known hands on any street. Each hand gets a row: {columns}.

    A hand that holds a board card or a dead card gets `#N/A` on its row, and the other hands are
    computed without it. If two hands share a card, the whole result is `#N/A`.
    """
    columns = _pick(ODDS, show, game)
    given = [hand for hand in hands if hand]
    limits.at_most(game.max_players, len(given), "players")
    repeats = [_repeated_card(hand, board + dead) for hand in given]
    playing = [hand for hand, repeat in zip(given, repeats, strict=True) if not repeat]
    if len(playing) < 2:  # then no table is counted that would check the rest
        Table.of(list(map(seat_of, playing)), board, dead, game, 2 if len(given) < 2 else 0)
        check_deck(game, len(playing), len(dead))
    records = iter(columns.records(known_hand_odds(playing, board, dead, game)) if playing else [])
    return columns.rows(beside(hands, (repeat or next(records) for repeat in repeats)))


@worksheet_function('=SHOWDOWN("Ts 7s 4h 3h 2h", {"3c2c";"3d2d";"5c4c"})')
def showdown(
    board: Annotated[Board, "All five board cards, in one cell or several."],
    hands: Hands,
    show: Annotated[Text, SHOWDOWN, SHOWDOWN.help() + " Hi-lo also offers high and low."] = "",
    game: PlayedGame = HOLDEM,
) -> Rows:
    """Shows who wins on the river. Each hand gets a row: {columns}.

    The hands may share cards with each other, so you can compare a what-if list of any length. A
    hand that holds a board card gets `#N/A`.
    """
    columns = SHOWDOWN.pick(show, hi_lo=game.hi_lo)
    given = [hand for hand in hands if hand]
    result = comparisons.showdown(board, given, game)
    found = zip(given, columns.records(result), strict=True)
    records = (_repeated_card(hand, board) or record for hand, record in found)
    return columns.rows(beside(hands, records))


@worksheet_function('=MCEQUITY("QQ+,AK", "22+,A2s+,KQs", 100000)')
def mcequity(
    range1: Annotated[OneSeat, "The first player's hand or range, such as AhKh or QQ+,AKs."],
    range2: Annotated[Seats, "One opponent's hand or range, or a block with a row for each."],
    trials: Annotated[TrialCount, "How many deals to simulate. The default is 1,000,000."] = None,
    board: Board = (),
    dead: Dead = (),
    show: Show = "",
    seed: Seed = 0,
    game: PlayedGame = HOLDEM,
) -> Rows:
    """The odds of ranges by Monte Carlo simulation. Each player gets a row, starting with range1:
    {columns}.
    """
    settings = Settings("simulate", trials or DEFAULT_TRIALS, seed)
    return _table_rows([range1, *range2], board, dead, game, show, settings)


@worksheet_function('=TABLEEQUITY({"AhKh";"QQ+,AKs";"random"}, "Ks9h4h")')
def tableequity(
    ranges: Seats,
    board: Board = (),
    dead: Dead = (),
    show: Show = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
    game: PlayedGame = HOLDEM,
) -> Rows:
    """The odds of a whole table of hands and ranges. Each seat gets a row: {columns}.

    The answer is exact when that is quick. Otherwise it is simulated to a standard error of 0.0002.
    """
    return _table_rows(ranges, board, dead, game, show, Settings(*trials, seed))


@worksheet_function('=EQUITY("AhKh", "QQ+,AKs")')
def equity(
    hero: Hero,
    villains: Seats,
    board: Board = (),
    dead: Dead = (),
    show: Annotated[Text, EQUITY, EQUITY.help() + IN_HI_LO] = "",
    trials: Trials = AUTO,
    seed: Seed = 0,
    game: PlayedGame = HOLDEM,
) -> CellOrRows:
    """Your equity against one or more hands or ranges, as one number."""
    columns = _pick(EQUITY, show, game)
    table = Table.of([hero, *filter(None, villains)], board, dead, game)
    return columns.rows(columns.records(odds_of(table, Settings(*trials, seed)))[:1])


@worksheet_function('=HEADSUP("AhKh", {"QsQd";"22";"15%"})')
def headsup(
    hero: Hero,
    opponents: Opponents,
    board: Board = (),
    dead: Dead = (),
    show: Show = "",
    game: PlayedGame = HOLDEM,
) -> Rows:
    """Your exact heads-up odds against each opponent in a list, one at a time. Each opponent gets a
    row with your Equity, Win, Tie and Loss.

    An opponent whose cards are already taken gets `#N/A` on that row. In Omaha and short deck, a
    row that would take long to count is simulated instead.
    """
    columns = _pick(ODDS, show, game)
    given = [seat for seat in opponents if seat]
    results = comparisons.heads_up(hero, given, board, dead, game)
    records = (
        columns.records(odds)[0]
        if odds
        else ImpossibleDealError(f"No hand in {quoted(seat)} is left to deal: change one side.")
        for seat, odds in zip(given, results, strict=True)
    )
    return columns.rows(beside(opponents, records))


@worksheet_function('=ODDSCHECK({"AhKh";"AhQd"})')
def oddscheck(
    ranges: Annotated[RawCells, "The hands or ranges, as given to TABLEEQUITY or HANDEQUITY."],
    board: Annotated[RawCells, "The board."] = (),
    dead: Annotated[RawCells, "The dead cards."] = (),
    game: GameName = "",
) -> str:
    """Checks a table of hands and ranges. It gives OK, or explains in words what is wrong."""
    answer = FUNCTIONS["TABLEEQUITY"](
        ranges, board, dead, None, None, None, game or None, logged=False
    )
    return next(iter(answer.causes), "OK")


Argument = Annotated[RawCells, "The next argument of that function, as in the formula that fails."]


@worksheet_function('=ODDSERRORS(, "cause", "COMBOS", "AKx")', remembered=False, games=Games.ANY)
def oddserrors(
    recalc: Annotated[RawCells, "Any cell: the list is refreshed when that cell changes."] = (),
    show: Annotated[Text, ERRORS] = "",
    function: Annotated[Text, "The name of the function whose call you want explained."] = "",
    argument1: Argument = BLANK,
    argument2: Argument = BLANK,
    argument3: Argument = BLANK,
    argument4: Argument = BLANK,
    argument5: Argument = BLANK,
    argument6: Argument = BLANK,
    argument7: Argument = BLANK,
    argument8: Argument = BLANK,
    argument9: Argument = BLANK,
    argument10: Argument = BLANK,
    argument11: Argument = BLANK,
    argument12: Argument = BLANK,
) -> Rows:
    """Explains the errors of one call of an xlodds function, or else the latest errors in any cell,
    newest first: {columns}.

    If `=EQUITY(A1, B1)` gives an error, `=ODDSERRORS(, "cause", "EQUITY", A1, B1)` says why. It
    makes that same call, so it follows A1 and B1 and never gives another cell's cause. While a
    solve is running in the background, the cause starts with "Solving" and says how long is left.
    """
    columns = ERRORS.pick(show)
    arguments = [argument1, argument2, argument3, argument4, argument5, argument6]
    arguments += [argument7, argument8, argument9, argument10, argument11, argument12]
    errors = _errors_of(function, arguments) if function else _latest_errors()
    nothing = ["No errors", *[None] * (len(columns.columns) - 1)]
    return columns.rows(columns.records(errors) or [nothing])


def _latest_errors() -> error_log.ErrorList:
    """A solve is not logged, since its cause soon stops being true. It heads the list."""
    errors = error_log.latest().errors
    if (window := background.window()) and (status := window.background.status()):
        window.is_pending = True
        errors.insert(0, error_log.LoggedError("", "", status))
    return error_log.ErrorList(errors)


def _errors_of(function: str, arguments: list[Block]) -> error_log.ErrorList:
    name = function.strip().upper()
    if name not in FUNCTIONS:
        cause = (
            f"{quoted(function)} is not a function of xlodds. Give its name alone, as in EQUITY."
        )
        return error_log.described("ODDSERRORS", [[[function]]], [cause])
    return error_log.described(name, arguments, FUNCTIONS[name](*arguments, logged=False).causes)


def _pick(columns: Columns, show: str, game: Game) -> Shown:
    return (HI_LO[columns] if game.hi_lo else columns).pick(show, hi_lo=game.hi_lo)


def _table_rows(
    seats: Sequence[Seat | None],
    board: Cards,
    dead: Cards,
    game: Game,
    show: str,
    settings: Settings,
) -> Rows:
    columns = _pick(ODDS, show, game)
    odds = odds_of(Table.of([seat for seat in seats if seat], board, dead, game), settings)
    return columns.rows(beside(seats, columns.records(odds)))


def _repeated_card(hand: Cards, out: Cards) -> ImpossibleDealError | None:
    if set(hand).isdisjoint(out):
        return None
    repeated = cards_text(card for card in hand if card in out)
    cause = f"{cards_text(hand)} holds {repeated}, which is on the board or dead: change one."
    return ImpossibleDealError(cause)
