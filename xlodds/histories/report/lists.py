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
    LONG_TEXT,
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

_WHICH_HAND = [Column("Time", 18, TIME), Column("Hand", 10, TEXT)]
_CURRENCY = Column("Currency", 11, TEXT)
_WHERE_PLAYED = [
    Column("Game", 22, TEXT),
    Column("Big blind", 12, AMOUNT),
    Column("Site", 12, TEXT),
    Column("Tournament", 15, TEXT),
    Column("Player", 18, TEXT),
    Column("Table", 22, TEXT),
]
# The columns that matter most come first, since the screen has no room for the last.
_HANDS = [
    *_WHICH_HAND,
    Column("Position", 10, TEXT),
    Column("Cards", 10, TEXT),
    Column("Board", 13, TEXT),
    Column("Preflop", 9, TEXT),
    Column("Reached", 11, TEXT),
    Column("Pot", 9, AMOUNT),
    Column("Net", 9, GAIN),
    Column("Adjusted", 10, GAIN),
    Column("Net in bb", 8, ROUGH_GAIN),
    _CURRENCY,
    Column("Rake", 7, AMOUNT),
    Column("Kind of pot", 11, TEXT),
    Column("Effective stack in bb", 14, ROUGH_AMOUNT),
    Column("Preflop betting", 70, TEXT),
    Column("Flop betting", 64, TEXT),
    Column("Turn betting", 52, TEXT),
    Column("River betting", 52, TEXT),
    *_WHERE_PLAYED,
]
_ALL_INS = [
    *_WHICH_HAND,
    Column("Cards", 10, TEXT),
    Column("Against", 12, TEXT),
    Column("Board then", 13, TEXT),
    Column("Pot", 9, AMOUNT),
    Column("Equity", 8, PERCENT),
    Column("Expected", 10, GAIN),
    Column("Actual", 9, GAIN),
    Column("Luck", 9, GAIN),
    _CURRENCY,
    Column("Why not adjusted", 27, TEXT),
    Column("Street", 10, TEXT),
    Column("Share of your pots", 14, PERCENT),
    *_WHERE_PLAYED,
]
_SKIPPED = [
    Column("File", 58, LONG_TEXT),
    Column("Hand", 22, LONG_TEXT),
    Column("Reason", 80, LONG_TEXT),
]


def write_hands(sheet: Sheet, results: Sequence[Result]) -> None:
    def rows() -> Iterator[list[Value]]:
        for done, result in enumerate(results, 1):
            if done % HANDS_PER_REPORT == 0 or done == len(results):
                progress.report(done, len(results))
            yield _hand_row(result)

    sheet.add_list(_widened(_HANDS, results), rows())


def write_all_ins(sheet: Sheet, results: Sequence[Result]) -> None:
    rows = (_all_in_row(r, r.hand.all_in) for r in results if r.hand.all_in and r.did("wtsd"))
    sheet.add_list(_widened(_ALL_INS, results), rows)


def write_skipped(sheet: Sheet, skipped: Iterable[Skipped]) -> None:
    # A file's name may hold bytes that are not text.
    rows = ((file.encode(errors="replace").decode(), hand, why) for file, hand, why in skipped)
    sheet.add_list(_SKIPPED, rows)


def _widened(columns: Sequence[Column], results: Sequence[Result]) -> list[Column]:
    """For the long ids of some sites, and the large amounts of tournaments."""
    hands = [result.hand for result in results]
    amount = min(len(f"{max(hand.pot for hand in hands):+,.2f}") + 1, 13)
    widths = dict.fromkeys(["Pot", "Net", "Adjusted", "Expected", "Actual", "Luck"], amount)
    widths["Hand"] = min(max(len(hand.hand_id) for hand in hands) + 3, 32)
    widths["Currency"] = max(len(hand.currency) for hand in hands)
    return [c._replace(width=max(c.width, widths.get(c.title, 0))) for c in columns]


def _hand_row(result: Result) -> list[Value]:
    hand, position, cards, net, adjusted, rake, seat = result
    return [
        hand.time,
        hand.hand_id,
        position,
        cards,
        hand.board,
        _preflop(result),
        _reached(result),
        hand.pot,
        net,
        adjusted,
        net / hand.big_blind,
        hand.currency,
        rake,
        kind_of_pot(hand),
        effective_stack(hand, seat),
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
        hand.hand_id,
        cards,
        " ".join(opponents),
        hand.board[: 2 * all_in.street],
        hand.pot,
        all_in.equity.get(hand.hero or ""),
        adjusted,
        net,
        net - adjusted,
        hand.currency,
        all_in.not_adjusted,
        all_in.street.word.capitalize(),
        all_in.share.get(hand.hero or ""),
        *_where_played(hand),
    ]


def _where_played(hand: PlayedHand) -> list[Value]:
    game, site = game_title(hand.game), SITES[hand.site].title
    return [game, hand.big_blind, site, hand.tournament_id, hand.hero, hand.table]
