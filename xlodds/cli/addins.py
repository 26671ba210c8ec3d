"""`xlodds install`, `uninstall` and `doctor`."""

import importlib
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Protocol, cast

import typer

from xlodds.hosts.checkup import Finding, SetupError, refuse_temporary_environment, versions

commands = typer.Typer()

NO_HOST = "Found neither Excel for Windows nor LibreOffice. `xlodds calc` works without them."


class Host(StrEnum):
    EXCEL = "excel"
    LIBREOFFICE = "libreoffice"


class Installation(Protocol):
    """The `installation` module of a host."""

    NAME: str

    def is_present(self) -> bool: ...
    def is_installed(self) -> bool: ...
    def write_addin(self, folder: Path) -> Path: ...
    def install(self) -> str: ...
    def uninstall(self) -> None: ...
    def check(self) -> Iterator[Finding]: ...


ChosenHost = Annotated[
    Host | None,
    typer.Argument(help="The program. Default: each one that is found.", show_default=False),
]


@commands.command()
def install(
    host: ChosenHost = None,
    to: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Only write the add-in's file into this folder."),
    ] = None,
) -> None:
    """Add the functions to Excel or LibreOffice."""
    refuse_temporary_environment()
    if to:
        for installation in _installations(host):
            typer.echo(f"Wrote {installation.write_addin(to)}")
        return

    chosen = [each for each in _installations(host) if host or each.is_present()]
    if not chosen:
        raise SetupError(NO_HOST)
    # A program that cannot take the add-in does not keep the other from getting it.
    names, failures = [], []
    for installation in chosen:
        try:
            typer.echo(f"{installation.NAME}: {installation.install()}")
            names.append(installation.NAME)
        except SetupError as failure:
            failures.append(str(failure))
    if names:
        _compile_engine()
        programs = " or ".join(names)
        typer.echo(f'Done. Start {programs} again and type =EQUITY("AhKh","QQ") in a cell.')
    if failures:
        raise SetupError(" ".join(failures))


@commands.command()
def uninstall(host: ChosenHost = None) -> None:
    """Remove the functions from Excel or LibreOffice. Workbooks are left as they are."""
    installed = [each for each in _installations(host) if each.is_installed()]
    for installation in installed:
        installation.uninstall()
        typer.echo(f"{installation.NAME}: Removed the add-in.")
    if not installed:
        typer.echo("No add-in is installed.")


@commands.command()
def doctor(host: ChosenHost = None) -> None:
    """Compute a known answer through each add-in, and say what to fix."""
    typer.echo("\n".join(versions()))
    healthy, checked = True, False
    for installation in _installations(host):
        name = installation.NAME
        if installation.is_installed():
            checked = True
            for finding in installation.check():
                typer.echo(f"{name}: {'OK' if finding.ok else 'PROBLEM'}. {finding.text}")
                healthy &= finding.ok
        elif installation.is_present():
            typer.echo(f"{name}: has no add-in. Run `xlodds install {name.lower()}`.")
        else:
            typer.echo(f"{name}: not found.")
    if not (healthy and checked):
        raise typer.Exit(1)


def _compile_engine() -> None:
    from xlodds.hosts.warm_up import compile_kernels

    typer.echo("Compiling the engine, so that no cell has to wait. The first time takes a minute.")
    compile_kernels()


def _installations(host: Host | None) -> list[Installation]:
    return [
        cast(Installation, importlib.import_module(f"xlodds.hosts.{each}.installation"))
        for each in ([host] if host else Host)
    ]
