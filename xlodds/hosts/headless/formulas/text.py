"""Editing the text of a formula token by token, so that nothing in quotes is touched."""

import re
from collections.abc import Callable
from typing import NamedTuple

import formualizer
from formualizer import TokenSubType, TokenType

from xlodds.hosts.headless.addresses import Offset
from xlodds.hosts.headless.formulas.signatures import FILE_PREFIXES
from xlodds.hosts.headless.formulas.syntax import (
    Call,
    Node,
    Reference,
    builtin_name,
    parse,
    read_reference,
)


class Token(NamedTuple):
    text: str
    kind: str  # "call" (such as `SUM(`), "reference", "open", "close" or "other"


def tokens_of(text: str) -> list[Token] | None:
    """Tokens that join to make `text` again, or None if it is no formula."""
    source = f"={text}".encode()  # the tokenizer counts bytes
    try:
        found = formualizer.tokenize(f"={text}").tokens()
    except (formualizer.TokenizerError, formualizer.ParserError):
        return None
    # A token starts where the last one ended, as the tokenizer skips the sheet in `Sheet!#REF!`.
    ends = [1, *(token.end for token in found[:-1]), len(source)]
    return [
        Token(source[start:end].decode(), _kind(token))
        for token, start, end in zip(found, ends, ends[1:], strict=False)
    ]


def _kind(token: formualizer.Token) -> str:
    if token.subtype == TokenSubType.Open:
        return "call" if token.token_type == TokenType.Func else "open"
    if token.subtype == TokenSubType.Close:
        return "close"
    return "reference" if token.subtype in (TokenSubType.Range, TokenSubType.Error) else "other"


def rewritten(text: str, rewrite: Callable[[Token], str]) -> str:
    return "".join(map(rewrite, tokens)) if (tokens := tokens_of(text)) else text


def moved(text: str, offset: Offset) -> str:
    """The formula as it reads when copied by `offset`."""

    def move(token: Token) -> str:
        if token.kind != "reference" or not (found := read_reference(token.text)).corners:
            return token.text
        corners = (str(corner.moved(offset)) for corner in found.corners)
        return token.text.removesuffix(found.text) + ":".join(corners)

    return rewritten(text, move)


def as_stored(typed: str) -> str:
    """A typed formula in the spelling of a file, without which Excel refuses the newer forms."""
    variables = _variables(parse(typed))
    pieces: list[str] = []
    closers = [""]  # at each depth of brackets, what the next operand there must end with
    for text, kind in tokens_of(typed) or ():
        if kind == "call":
            text = FILE_PREFIXES.get(text[:-1].upper(), "") + text
        elif kind == "reference" and text.casefold() in variables and text[:6] != "_xlpm.":
            text = f"_xlpm.{text}"
        elif kind == "reference":
            text = re.sub(r"\[@(\[.*\]|[^\[\]]*)\]$", _this_row, text)
        elif text == "@":
            text, closers[-1] = "_xlfn.SINGLE(", closers[-1] + ")"
        elif text == "#":
            pieces[-1], text = f"_xlfn.ANCHORARRAY({pieces[-1]})", ""
        pieces.append(text)
        if kind in ("call", "open"):
            closers.append("")
        elif kind == "close":
            closers.pop()
        if kind in ("reference", "close") or text[:1] == '"' or text[:1].isalnum():
            pieces[-1] += closers[-1]
            closers[-1] = ""
    return "".join(pieces)


def _this_row(match: re.Match[str]) -> str:
    columns = match[1] if match[1].startswith("[") else f"[{match[1]}]"
    return f"[[#This Row],{columns}]" if match[1] else "[#This Row]"


def _variables(node: Node) -> set[str]:
    if not isinstance(node, Call):
        return set()
    declared = node.arguments[:-1:2] if builtin_name(node.name) == "LET" else ()
    own = {name.text.casefold() for name in declared if isinstance(name, Reference)}
    return own.union(*map(_variables, node.arguments))
