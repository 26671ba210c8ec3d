import json
import os
import pty
import signal
import subprocess
import sys

import pytest

XLODDS = [sys.executable, "-m", "xlodds"]


def run(*arguments):
    return subprocess.run([*XLODDS, *arguments], capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_equity_as_a_table():
    lines = run("equity", "A♥K♥", "QsQd", "--board", "Ks 9h 4d 2c").stdout.splitlines()
    assert lines[1].split() == ["AhKh", "95.455%", "95.455%", "0.000%", "4.545%"]
    assert lines[-1] == "Exact"


@pytest.mark.slow
def test_equity_as_json():
    result = json.loads(
        run("equity", "AA", "KK", "--trials", "1e4", "--seed", "2", "--json").stdout
    )
    assert (result["trials"], result["exact"], result["players"]) == (10_000, False, ["AA", "KK"])
    assert sum(result["equity"]) == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["equity", "AA", "Kx9"], '"Kx9"'),
        (["equity", "AA", "KK", "--trials", "1,5e6"], '"1,5e6"'),
        (["equity", "AA", "KK", "--seed", "x"], "--seed"),
        (["odds"], "No such command"),
    ],
)
def test_bad_input_is_one_line(arguments, cause):
    result = run(*arguments)
    assert result.returncode != 0
    assert result.stderr.count("\n") == 1
    assert cause in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [["equity", "AK", "QQ", "--trials", "1e11"], ["tournament", "caller", "xena", "--runs=300000"]],
)
def test_long_work_shows_a_bar_and_stops_on_ctrl_c(arguments):
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*XLODDS, *arguments],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"%" not in shown:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()
            os.close(screen)


@pytest.mark.slow
def test_repeated_cards_options_add_up():
    """Of the 42 rivers left, only the two queens lose."""
    cards = ["--board=Ks9h4d", "--board=2c", "--dead=3c", "--dead=3d"]
    result = json.loads(run("equity", "AhKh", "QsQd", *cards, "--json").stdout)
    assert result["equity"][0] == pytest.approx(40 / 42)
