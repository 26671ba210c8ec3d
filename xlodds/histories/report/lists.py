"""The sheets that are lists: Hands, All-ins and Skipped."""

from collections.abc import Iterable, Iterator, Sequence

from xlodds import progress
from xlodds.histories.course import betting_in_words, effective_stack, kind_of_pot
from xlodds.histories.games import game_title
from xlodds.histories.hands import PlayedHand
from xlodds.histories.importing import HANDS_PER_REPORT, Skipped
from xlodds.histories.luck import AllIn
from xlodds.histories.moves import FOLD, RAISE
from xlodds.histories.report.sheet import (
    AMOUNT,
    GAIN,
    PERCENT,
    ROUGH_AMOUNT,
    ROUGH_GAIN,
    TEXT,
    TIME,
    Column,
    Sheet,
    Value,
)
from xlodds.histories.sites import SITES
from xlodds.histories.totals import Result
from xlodds.poker.streets import FLOP, PREFLOP

_WHERE_PLAYED = [
    Column("Currency", 17, TEXT),
    Column("Game", 22, TEXT),
    Column("Big blind", 12, AMOUNT),
    Column("Site", 12, TEXT),
    Column("Hand", 36, TEXT),
    Column("Tournament", 15, TEXT),
    Column("Player", 18, TEXT),
    Column("Table", 22, TEXT),
]
_HANDS = [
    Column("Time", 20, TIME),
    Column("Position", 12, TEXT),
    Column("Cards", 14, TEXT),
    Column("Board", 14, TEXT),
    Column("Preflop", 11, TEXT),
    Column("Reached", 12, TEXT),
    Column("Pot", 11, AMOUNT),
    Column("Net", 11, GAIN),
    Column("Adjusted", 12, GAIN),
    Column("Net in bb", 13, ROUGH_GAIN),
    Column("Rake", 9, AMOUNT),
    Column("Effective stack in bb", 23, ROUGH_AMOUNT),
    Column("Kind of pot", 15, TEXT),
    Column("Preflop betting", 60, TEXT),
    Column("Flop betting", 44, TEXT),
    Column("Turn betting", 36, TEXT),
    Column("River betting", 36, TEXT),
    *_WHERE_PLAYED,
]
_ALL_INS = [
    Column("Time", 20, TIME),
    Column("Street", 10, TEXT),
    Column("Cards", 14, TEXT),
    Column("Against", 20, TEXT),
    Column("Board then", 14, TEXT),
    Column("Pot", 11, AMOUNT),
    Column("Equity", 10, PERCENT),
    Column("Share of your pots", 21, PERCENT),
    Column("Expected", 13, GAIN),
    Column("Actual", 11, GAIN),
    Column("Luck", 11, GAIN),
    Column("Why not adjusted", 30, TEXT),
    *_WHERE_PLAYED,
]
_SKIPPED = [Column("File", 60, TEXT), Column("Hand", 18, TEXT), Column("Reason", 90, TEXT)]


def write_hands(sheet: Sheet, results: Sequence[Result]) -> None:
    def rows() -> Iterator[list[Value]]:
        for done, result in enumerate(results, 1):
            if done % HANDS_PER_REPORT == 0 or done == len(results):
                progress.report(done, len(results))
            yield _hand_row(result)

    sheet.add_list(_HANDS, rows())


def write_all_ins(sheet: Sheet, results: Iterable[Result]) -> None:
    rows = (_all_in_row(r, r.hand.all_in) for r in results if r.hand.all_in and r.did("wtsd"))
    sheet.add_list(_ALL_INS, rows)


def write_skipped(sheet: Sheet, skipped: Iterable[Skipped]) -> None:
    # A file's name may hold bytes that are not text.
    rows = ((file.encode(errors="replace").decode(), hand, why) for file, hand, why in skipped)
    sheet.add_list(_SKIPPED, rows)


def _hand_row(result: Result) -> list[Value]:
    hand, position, cards, net, adjusted, rake, seat = result
    return [
        hand.time,
        position,
        cards,
        hand.board,
        _preflop(result),
        _reached(result),
        hand.pot,
        net,
        adjusted,
        net / hand.big_blind,
        rake,
        effective_stack(hand, seat),
        kind_of_pot(hand),
        *betting_in_words(hand, seat),
        *_where_played(hand),
    ]


def _preflop(result: Result) -> str:
    if not result.did("pfr"):
        return "Call" if result.did("vpip") else ""
    shove = PREFLOP, result.seat, RAISE
    if any(move.all_in and move[:3] == shove for move in result.hand.moves):
        return "Shove"
    return "3-bet" if result.did("three_bet") else "Raise"


def _reached(result: Result) -> str:
    """The street on which the hero folded, or everyone else did."""
    if result.did("wtsd"):
        return "Showdown"
    if not result.saw_flop:
        return ""
    folds = [move for move in result.hand.moves if move.action == FOLD]
    last = next((move for move in folds if move.seat == result.seat), folds[-1])
    return max(last.street, FLOP).word.capitalize()


def _all_in_row(result: Result, all_in: AllIn) -> list[Value]:
    hand, _, cards, net, adjusted, *_ = result
    opponents = (hand.shown.get(player, "?") for player in all_in.players if player != hand.hero)
    return [
        hand.time,
        all_in.street.word.capitalize(),
        cards,
        " ".join(opponents),
        hand.board[: 2 * all_in.street],
        hand.pot,
        all_in.equity.get(hand.hero or ""),
        all_in.share.get(hand.hero or ""),
        adjusted,
        net,
        net - adjusted,
        all_in.not_adjusted,
        *_where_played(hand),
    ]


def _where_played(hand: PlayedHand) -> list[Value]:
    game, site = game_title(hand.game), SITES[hand.site].title
    ids = hand.hand_id, hand.tournament_id
    return [hand.currency, game, hand.big_blind, site, *ids, hand.hero, hand.table]
