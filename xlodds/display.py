"""Results as plain-text tables."""

from collections.abc import Iterable, Sequence


def text_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns: the first to the left, the others to the right. None shows as blank."""
    lines = [list(header), *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([line[0].ljust(first), *map(str.rjust, line[1:], others)]).rstrip()
        for line in lines
    )


def method_text(trials: int) -> str:
    """The line under a result. An exact one has no trials."""
    return f"Simulated: {trials:,} trials" if trials else "Exact"
