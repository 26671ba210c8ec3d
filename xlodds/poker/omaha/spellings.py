"""Everyday spellings of Omaha hands, and those that tools read in different ways."""

import re

from xlodds.errors import UnreadableError, quoted
from xlodds.poker.omaha.patterns import SUIT_VARIABLES

RANK = "[2-9TJQKA]"
SUITED_GROUPS = re.compile(rf"(?:{RANK}*\({RANK}+\))+{RANK}*(?=[,:!@)$]|$)", re.IGNORECASE)

_SUFFIXES = {"ds": "$ds", "ss": "$ss", "r": "$rb", "rb": "$rb"}
_RANK_GROUPS = {
    "R": "[A-T]",  # Broadway
    "B": "[A-J]",  # big
    "F": "[K-J]",  # face
    "N": "[K-9]",  # no low
    "M": "[T-7]",  # middle
    "Z": "[6-2]",  # small
    "L": "[A,2-8]",  # low
    "W": "[A,2-5]",  # wheel
}
# Not the start of $nt or $ms, nor of a word such as $low that only happens to spell a pattern.
_RANK_GROUP = re.compile(
    rf"\$(?!(?i:np|nt|rb)\b|(?:ms|MS)\b|\w[a-z]*[onr])((?i:[{''.join(_RANK_GROUPS)}]))"
)
# Letters that are a word without its $, and a pattern too: both meanings, and a clear pattern.
_WORDS_OR_PATTERNS = {
    "ds": ("double-suited", "a diamond and a spade", "*d*s"),
    "ts": ("three of a suit", "the ten of spades", "Ts"),
    "r": ("rainbow", "a card of any rank", "*"),
}


def with_rank_groups_listed(text: str) -> str:
    """`$B` and the like as lists of ranks."""
    return _RANK_GROUP.sub(lambda group: _RANK_GROUPS[group[1].upper()], text)


def check_not_a_word(pattern: str, before: str, size: int) -> None:
    """Refuse the `ds` of `AA:ds`. `before` is the text that leads up to the pattern."""
    letters = pattern.lower()
    # It is plainly a ten unless other ranks are in capitals and this one is not.
    is_a_ten = letters == "ts" and (pattern != letters or before == before.lower())
    if letters in _WORDS_OR_PATTERNS and not is_a_ten:
        word, literal, spelling = _WORDS_OR_PATTERNS[letters]
        lead = found[1] if (found := re.search(r"(?:^|[,(])([\w*$]*[:!])$", before)) else ""
        raise UnreadableError(
            f"In {quoted(lead + pattern)}, {pattern} could mean {word} or {literal}: "
            f"write {lead}{_word_for(letters, size)} or {lead}{spelling}."
        )


def generic_spelling(text: str, size: int) -> str:
    """`AAxx`, `AAKKds` and the like in the generic notation. Other text is unchanged."""

    def parts(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, text, re.IGNORECASE)

    whole = parts(rf"({RANK}{{2,}}x+|[2-9TJQKA*]+)(ds|ss|rb|r)?")
    if whole and len(whole[1]) == size:
        return whole[1].lower().replace("x", "*") + _SUFFIXES.get((whole[2] or "").lower(), "")
    if (found := parts(r"([2-9TJQKA*x]+)(ds|ss|rb|(?-i:r))")) and found[1][0].lower() != "x":
        ranks = found[1].rstrip("xX")
        raise _ambiguous(text, "single cards' suits", _described(ranks, found[2].lower(), size))
    if (found := parts(rf"({RANK}{{2,{size}}}|{RANK}x)([so])")) is not None:
        raise _suited_or_offsuit(text, found[1].upper().rstrip("X"), found[2].lower(), size)
    if (found := parts(rf"([^wxyz]*)(xx+)|({RANK}{{2,}})x")) is not None:
        ranks, count = found[1] or found[3] or "", len(found[2] or "xx")
        suited = (
            "$ms" if count == size else ranks + "x" * bool(ranks) + "*x" * (count - bool(ranks))
        )
        raise UnreadableError(
            f"In {quoted(text)}, x could be a suit or any card: write {suited} or {ranks or '*'}."
        )
    return text


def suited_groups(text: str, size: int) -> str | None:
    """`(AK)AK` in the generic notation, or None if the round brackets only group.

    Each bracket is one suit, and each card outside the brackets has a suit to itself.
    """
    groups = [inside or alone for inside, alone in re.findall(r"\((\w+)\)|(\w)", text.upper())]
    if any(len(set(group)) < len(group) for group in groups) or len(max(groups, key=len)) == 1:
        return None
    if sum(map(len, groups)) != size or len(groups) > len(SUIT_VARIABLES):
        group = max(groups, key=len)
        raise UnreadableError(
            f"The brackets in {quoted(text)} could group or mean suited, as this is not a whole "
            f"hand: write {group} or {'x'.join(group)}x."
        )
    return "".join(
        rank + suit for group, suit in zip(groups, SUIT_VARIABLES, strict=False) for rank in group
    )


def meaning_of(word: str, size: int) -> str:
    """A word such as `$ds` in the generic notation."""
    meanings = {
        "$ds": "*x*x*y*y",
        "$ss": "*x*x*y*z" if size == 4 else "*x*x!*x*x*y*y",
        "$ts": "*x*x*x!*x*x*x*x",
        "$ms": "*x" * size,
        "$s": "*x*x",
        "$o": "*x*y",
        "$np": "!RR",
        "$op": "RRON",
        "$tp": "RROO",
        "$nt": "!RRR",
        "$0g": "AKQJ-5432",
        "$1g": "(AKQT-6542,AKJT-6532,AQJT-6432)",
        "$2g": "(AKQ9-7652,AKT9-7632,AJT9-7432)",
    } | ({"$rb": "wxyz"} if size == 4 else {})
    if word.lower() not in meanings:
        raise UnreadableError(
            f"xlodds does not know {quoted(word)} for {size} cards: use {', '.join(meanings)}, "
            "a group of ranks such as $B, or a list such as [K-T]."
        )
    return meanings[word.lower()]


def _suited_or_offsuit(text: str, ranks: str, letter: str, size: int) -> UnreadableError:
    """Hold'em's `AKs` and `AKo`. A pair cannot be suited, so there the letter is about the hand."""
    if len(set(ranks)) == len(ranks) <= 2:
        advice = f"{ranks[0]}x{ranks[1:] or '*'}{'x' if letter == 's' else 'y'}"
    else:
        advice = _described(ranks, "ss" if letter == "s" else "r", size)
    if letter == "o":
        return _ambiguous(text, "another rank", f"{advice} for different suits, or {ranks} for any")
    spade = f"{ranks}:{ranks[-1] * (len(ranks) > 1)}s"
    return _ambiguous(text, "a spade", f"{advice} for suited cards, or {spade} for a spade")


def _described(ranks: str, suffix: str, size: int) -> str:
    word = _word_for(suffix, size)
    return ranks + word if word.startswith("$") else f"{ranks}:{word}"


def _word_for(suffix: str, size: int) -> str:
    """Five or six cards cannot all differ in suit, so the nearest to rainbow is all four suits."""
    word = _SUFFIXES.get(suffix, f"${suffix}")
    return SUIT_VARIABLES if word == "$rb" and size > 4 else word


def _ambiguous(text: str, literal: str, advice: str) -> UnreadableError:
    return UnreadableError(
        f"The end of {quoted(text)} could describe the whole hand or mean {literal}: "
        f"write {advice}."
    )
