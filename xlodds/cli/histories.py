"""`xlodds import`: hand histories in, a workbook of results out."""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from xlodds.display import text_table
from xlodds.errors import OddsError

if TYPE_CHECKING:
    from xlodds.histories.hands import PlayedHand
    from xlodds.histories.importing import Skipped
    from xlodds.histories.totals import Result, WinRate

commands = typer.Typer()

DEFAULT_OUTPUT = Path("results.xlsx")
JSON_FIELDS = (
    "site",
    "hand_id",
    "game",
    "hero",
    "big_blind",
    "board",
    "pot",
    "rake",
    "net",
    "adjusted",
)
REASONS_SHOWN = 10
NO_HERO = "No hero: say which player you are with --hero"


@commands.command("import")
def import_hands(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Hand histories: a file, folder or zip.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT.xlsx",
            help=f"The workbook to write or replace. The default is a new {DEFAULT_OUTPUT}.",
        ),
    ] = None,
    hero: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Your screen name, if the files do not give it."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON for each hand instead.")
    ] = False,
) -> None:
    """Turn a poker site's hand histories into a workbook of results."""
    if as_json and output:
        raise OddsError("--json writes no workbook: leave out either it or -o.")
    if not as_json:
        _check_output(output)

    from xlodds.histories.importing import likeliest_heroes, read_hands
    from xlodds.histories.totals import results_of

    hands, skipped = read_hands(paths, hero)
    if not hands:
        raise OddsError("\n".join(["No hands were read.", *_skipped_lines(skipped)]))
    results = results_of(hands)
    notes = [*_totals_lines(len(hands), results), *_skipped_lines(skipped)]
    if unclaimed := [hand for hand in hands if not hand.hero]:
        request = f"Say which player you are with --hero NAME. {likeliest_heroes(unclaimed)}."
        if not results and not as_json:
            raise OddsError(f"The files have no hero. {request}")
        notes.append(f"The totals leave out {_count(len(unclaimed))} with no hero. {request}")

    if as_json:
        sys.stdout.writelines(map(_json_line, hands))
        print(*notes, sep="\n", file=sys.stderr)
    else:
        _save(output, results, [*skipped, *_not_counted(hands)])
        print(*notes, f"Wrote {output or DEFAULT_OUTPUT}", sep="\n")


def _check_output(output: Path | None) -> None:
    if not output:
        if DEFAULT_OUTPUT.exists():
            raise OddsError(
                f"{DEFAULT_OUTPUT} already exists. "
                f"To replace it, add -o {DEFAULT_OUTPUT}, or give -o another name."
            )
    elif output.suffix.lower() != ".xlsx":
        raise OddsError(f"The workbook's name must end in .xlsx, unlike {output}.")
    elif not output.parent.is_dir():
        raise OddsError(f"There is no folder {output.parent} to write the workbook in.")


def _save(output: Path | None, results: Sequence["Result"], skipped: Sequence["Skipped"]) -> None:
    from xlodds.histories.report import write_workbook
    from xlodds.saving import replacing

    with replacing(output or DEFAULT_OUTPUT) as file:
        write_workbook(file, results, skipped)
        _check_output(output)  # again, as a long import gives a file time to appear


def _not_counted(hands: Sequence["PlayedHand"]) -> Iterator["Skipped"]:
    from xlodds.histories.importing import Skipped

    for hand in hands:
        if not hand.play:
            reason = "You were not dealt in" if hand.hero else NO_HERO
            yield Skipped(hand.file, hand.hand_id, reason)


def _json_line(hand: "PlayedHand") -> str:
    fields = {name: getattr(hand, name) for name in JSON_FIELDS}
    return json.dumps(fields, default=_json_number) + "\n"


def _json_number(amount: Decimal) -> float:
    return int(amount) if amount == int(amount) else float(amount)


def _totals_lines(read: int, results: Sequence["Result"]) -> Iterator[str]:
    from xlodds.histories.totals import before_rake_note, by_currency, totals_of

    yield f"Read {_count(read)}."
    if totals := {currency: totals_of(group) for currency, group in by_currency(results).items()}:
        rows = (
            [currency, f"{t.hands:,}", f"{t.net:+,.2f}", f"{t.adjusted:+,.2f}", _rate(t.win_rate)]
            for currency, t in totals.items()
        )
        yield text_table(["Currency", "Hands", "Winnings", "All-in adjusted", "bb/100"], rows)
    if warning := before_rake_note(results):
        yield warning


def _skipped_lines(skipped: Sequence["Skipped"]) -> Iterator[str]:
    """A line for each kind of reason, with its first case."""
    kinds = Counter(entry.reason.partition(":")[0] for entry in skipped)
    if skipped:
        yield f"Skipped {len(skipped):,}:"
    for kind, count in kinds.most_common(REASONS_SHOWN):
        first = next(entry for entry in skipped if entry.reason.partition(":")[0] == kind)
        where = f"{first.file}, hand {first.hand_id}" if first.hand_id else first.file
        yield f"  {where}: {first.reason}" + (f" (and {count - 1:,} more)" if count > 1 else "")


def _rate(rate: "WinRate") -> str:
    return f"{rate.mean:+,.1f}" + ("" if rate.stderr is None else f" ± {rate.stderr:,.1f}")


def _count(hands: int) -> str:
    return "1 hand" if hands == 1 else f"{hands:,} hands"
