"""Reading prizes as a lobby lists them: amounts from first place down, or places and amounts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from xlodds import limits
from xlodds.containers import is_blank, is_container, list_of_rows, plain_value
from xlodds.errors import UnreadableError, blaming, quoted
from xlodds.poker.amounts import Amount, amount_text, is_money, is_share, read_amount
from xlodds.poker.typed_text import plain, plain_symbols

PrizesLike = Amount | Iterable[Amount] | Iterable[Iterable[Amount]]

_ORDINAL = r"(?:st|nd|rd|th)"
_PLACE = rf"#?(\d{{1,9}})(?:{_ORDINAL}|\.0?)?"
_PLACES = re.compile(rf"{_PLACE}(?: ?(?:-|to) ?{_PLACE})?(?: places?)?")
_NAMES_A_PLACE = re.compile(rf"\d ?(?:{_ORDINAL}|[:=]|(?:-|to) ?\d)")
_NUMBERED_LINES = re.compile(r"\s*(?:#1\s|1\.\s|1\t).+\s(?:#2\s|2\.\s|2\t)")
_WITH_THOUSANDS = r"\d{1,3}(?:,\d{3})+"
_SIGN = r"[^\w\s,;:/.%=+#-]"  # of any currency
_PRIZE = rf"[^\w\s,;-]? ?(?:{_WITH_THOUSANDS}|\d+)(?:\.\d+)?(?: ?(?:[km%]|{_SIGN})(?!\d))?"
_ENTRY = re.compile(rf"({_PLACES.pattern})(?: ?[:=] ?| - | )(?P<prize>{_PRIZE})(?:[ ,;/]+|$)")
_BESIDE_A_UNIT = re.compile(rf"(?<={_SIGN}) (?=\d)| (?=[km%](?!\d)|{_SIGN}(?! ?\d))")
_DECIMAL_COMMA = re.compile(r"(\D?)\d[\d.]*,\d\d?(\D{0,2})")
_BETWEEN_AMOUNTS = re.compile(r"[ ;/]|,(?!\d)")
_DATE = re.compile(r"\d+([-/.])\d+\1\d+.*|\d+/\d+|\d+[- ][a-z]{3}|[a-z]{3}[- ]\d+")
_EARLIEST_DATE = 10_000  # 1927, as a spreadsheet numbers days. It reads 10-45 as October 1945.


class _Band(NamedTuple):
    """Places that are each paid the same."""

    first: int
    last: int
    prize: float


def read_prizes(prizes: PrizesLike) -> tuple[float, ...]:
    """A prize for each place, from first down. Blanks alone give none.

    >>> read_prizes([("1st", "$1,200"), ("2nd-3rd", 400)])
    (1200.0, 400.0, 400.0)
    >>> read_prizes("1: 1.2k, 2-3: 400") == read_prizes("1200, 400, 400")
    True
    """
    rows = prize_rows(prizes)
    paid = _from_rows(rows)
    if are_shares(rows) and (max(paid) > 1 or are_money(rows)):
        raise UnreadableError(
            "prizes: Some are shares and some are amounts: write % after each, or after none."
        )
    for place, (higher, lower) in enumerate(pairwise(paid), 2):
        if lower > higher:
            raise UnreadableError(
                f"prizes: Place {place} pays more than place {place - 1}"
                f"{'' if higher else ', which is blank or 0'}: give them from first place down, "
                "or name the places, as in 1st 50; 2nd-3rd 25."
            )
    return paid


def prize_rows(prizes: PrizesLike) -> list[list[Any]]:
    return list_of_rows(prizes, "prizes") if is_container(prizes) else [[plain_value(prizes)]]


def are_shares(rows: list[list[Any]]) -> bool:
    """Whether any prize is written with a percent sign."""
    return any(is_share(cell) for row in rows for cell in row)


def are_money(rows: list[list[Any]]) -> bool:
    """Whether any prize is written with a currency sign."""
    return any(is_money(cell) for row in rows for cell in row)


def _from_rows(rows: list[list[Any]]) -> tuple[float, ...]:
    width = max(map(len, rows), default=0)
    if len(rows) == 1 and not _is_place_and_prize(rows[0]):
        return _from_list(rows[0])
    if width <= 1:
        return _from_list([cell for row in rows for cell in row])
    if any(len(row) != 2 for row in rows):
        raise UnreadableError(
            "prizes must be one list, row or column, or two columns of places and amounts, "
            f"not a table with {len(rows):,} rows and {width:,} columns."
        )
    if all(is_blank(places) for places, _ in rows):
        return _from_list([prize for _, prize in rows])
    with blaming("prizes"):
        return _by_place(_bands_in_rows(rows))


def prizes_text(prizes: Sequence[float]) -> str:
    """
    >>> prizes_text([1200, 400, 400, 0])
    '1st 1,200; 2nd–3rd 400'
    """
    entries = []
    for prize, run in groupby(enumerate(prizes, 1), key=lambda paid: paid[1]):
        places = [place for place, _ in run]
        if prize:
            entries.append(f"{_places_text(places[0], places[-1])} {amount_text(prize)}")
    return "; ".join(entries)


def _is_place_and_prize(row: list[Any]) -> bool:
    """Two cells side by side are two prizes, unless the first can only be a place."""
    if len(row) != 2 or any(map(is_blank, row)):
        return False
    first = plain(str(row[0])).lower()
    if first in ("1", "1.0") and read_amount("prize 2", row[1]) > 1:
        raise UnreadableError(
            f"prizes: 1 and {quoted(row[1])} may be a place and its prize, or two prizes: "
            "write the place as 1st."
        )
    return _can_only_be_places(first)


def _can_only_be_places(text: str) -> bool:
    return bool(_NAMES_A_PLACE.search(text) and _PLACES.fullmatch(text))


def _from_list(cells: list[Any]) -> tuple[float, ...]:
    while cells and is_blank(cells[-1]):
        cells = cells[:-1]
    texts = [_one_line(cell) for cell in cells if isinstance(cell, str)]
    with blaming("prizes"):
        if len(cells) % 2 == 0 and any(_can_only_be_places(_typed(cell)) for cell in cells[::2]):
            pairs = zip(cells[::2], cells[1::2], strict=True)
            return _by_place(_bands_in_rows(list(map(list, pairs))))
        is_numbered = len(cells) == 1 and _NUMBERED_LINES.match(str(cells[0]))
        if is_numbered or any(map(_NAMES_A_PLACE.search, texts)):
            entries = (_one_line(str(cell)) for cell in cells if not is_blank(cell))
            return _by_place(band for text in entries for band in _bands_in_text(text))
        if len(cells) == len(texts) == 1:
            return _amounts_in_text(texts[0])
    return tuple(
        0.0 if is_blank(prize) else read_amount(f"prize {place}", prize)
        for place, prize in enumerate(cells, 1)
    )


def _one_line(text: str) -> str:
    return plain(";".join(plain_symbols(text).strip().splitlines())).lower()


def _amounts_in_text(text: str) -> tuple[float, ...]:
    words = list(filter(None, _BETWEEN_AMOUNTS.split(_BESIDE_A_UNIT.sub("", text))))
    amounts = [amount for word in words for amount in _split_at_commas(word, len(words) == 1)]
    prizes = [read_amount(f"prize {place}", amount) for place, amount in enumerate(amounts, 1)]
    if prizes != sorted(prizes, reverse=True) or any(re.match(r"0\d", each) for each in amounts):
        raise UnreadableError(
            f"{quoted(text)} must go from first place down, as in 50, 30, 20, "
            "or name the places, as in 1st 50; 2nd-3rd 25."
        )
    return tuple(prizes)


def _split_at_commas(word: str, is_alone: bool) -> list[str]:
    """Prizes fall, so the comma of 1,500 marks thousands. That of 500,300 may not."""
    if (decimal := _DECIMAL_COMMA.fullmatch(word)) and (any(decimal.groups()) or not is_alone):
        raise UnreadableError(
            f"{quoted(word)} may be two prizes or have a decimal comma: write decimals with a "
            "point, as in 22.15, and put a space after a comma between prizes."
        )
    if not (number := re.fullmatch(rf"\D?({_WITH_THOUSANDS})(?:\.\d+)?\D?", word)):
        return word.split(",")
    first, second, *more = number[1].split(",")
    if int(first) >= int(second) >= 100 or (more and is_alone and int(more[-1]) >= 100):
        raise UnreadableError(
            f"{quoted(word)} may be a list or one number: put a space after a comma between "
            "prizes, and leave out any other comma."
        )
    return [word]


def _bands_in_text(text: str) -> Iterator[_Band]:
    while text:
        if not (entry := _ENTRY.match(text)):
            raise UnreadableError(
                f"{quoted(text)} is not a place and its prize, such as 1st 500 or 10th-12th 40."
            )
        yield _band(entry[1], entry["prize"])
        text = text[entry.end() :]


def _bands_in_rows(rows: list[list[Any]]) -> Iterator[_Band]:
    filled = [row for row in rows if not all(map(is_blank, row))]
    has_titles = all(isinstance(cell, str) and not re.search(r"\d", cell) for cell in filled[0])
    for places, prize in filled[has_titles:]:
        if is_blank(places):
            raise UnreadableError(f"{quoted(_typed(prize))} has no place beside it.")
        yield _band(places, prize)


def _band(places: object, prize: Amount) -> _Band:
    text = _typed(places)
    found = _PLACES.fullmatch(text)
    is_day_number = text.isdecimal() and found and int(text) >= _EARLIEST_DATE
    if isinstance(places, date) or is_day_number or _DATE.fullmatch(text):
        raise UnreadableError(
            f"{quoted(text)} is a date, which a spreadsheet makes of places such as 4-6: "
            "format the column as text and enter them again, or write 4th-6th."
        )
    if not found or not 0 < int(found[1]) <= int(found[2] or found[1]):
        raise UnreadableError(f"{quoted(text)} is not a place or a band, such as 3rd or 10-12.")
    first, last = int(found[1]), int(found[2] or found[1])
    limits.at_most(limits.MAX_ROWS, last, "places")
    if is_blank(prize):
        raise UnreadableError(f"There is no prize beside {_places_text(first, last)}.")
    return _Band(first, last, read_amount(f"The prize for {_places_text(first, last)}", prize))


def _typed(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else plain(str(cell)).lower()


def _by_place(bands: Iterable[_Band]) -> tuple[float, ...]:
    prizes: list[float] = []
    for first, last, prize in sorted(bands):
        if first > len(prizes) + 1:
            raise UnreadableError(
                f"There is a gap: no prize is given for {_places_text(len(prizes) + 1, first - 1)}."
            )
        if first <= len(prizes):
            twice = _places_text(first, min(last, len(prizes)))
            raise UnreadableError(f"There is an overlap: two prizes are given for {twice}.")
        if prizes and prize > prizes[-1]:
            raise UnreadableError(
                f"{_places_text(first, last)} is paid more than {_ordinal(first - 1)}: "
                "give what each player there gets."
            )
        prizes += [prize] * (last - first + 1)
    return tuple(prizes)


def _places_text(first: int, last: int) -> str:
    return _ordinal(first) if first == last else f"{_ordinal(first)}–{_ordinal(last)}"


def _ordinal(place: int) -> str:
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"
