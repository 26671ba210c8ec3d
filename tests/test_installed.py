"""The package as users have it: built, read-only, and started several times at once."""

import json
import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import xlodds
from xlodds.engine.kernels.compiling import KERNELS, cache_folder
from xlodds.sheet import FUNCTIONS

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
TURN = ["equity", "AhKh", "QsQd", "--board", "Ks9h4d2c", "--json"]  # queens have two outs
# Root may write anywhere unless it gives that right up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder that holds the wheel's contents, and cannot be written to."""
    folder = tmp_path_factory.mktemp("installed")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    yield folder
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)


def start(folder, *arguments, **environment):
    return subprocess.Popen(
        [*AS_A_USER, sys.executable, "-m", "xlodds", *map(str, arguments)],
        cwd=folder,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def answer(process):
    out, notes = process.communicate()
    assert process.returncode == 0, notes
    return out, notes


def test_first_starts_race_on_an_empty_cache_and_the_next_compiles_nothing(installed, tmp_path):
    racing = [start(installed, *TURN, XLODDS_CACHE_DIR=tmp_path) for _ in range(2)]
    firsts = [answer(process) for process in racing]
    later = answer(start(installed, *TURN, XLODDS_CACHE_DIR=tmp_path))
    assert [json.loads(out)["win"] for out, _ in [*firsts, later]] == [[42 / 44, 2 / 44]] * 3
    assert any("compiling" in notes for _, notes in firsts)
    assert later[1] == ""


def test_with_nowhere_to_write_it_still_answers(installed):
    nowhere = dict.fromkeys(("XLODDS_CACHE_DIR", "XDG_CACHE_HOME"), installed / "cache")
    out, _ = answer(start(installed, *TURN, **nowhere))
    assert json.loads(out)["win"] == [42 / 44, 2 / 44]
    assert not (installed / "cache").exists()


def test_the_wheel_holds_the_samples_the_vba_and_the_data(installed, tmp_path):
    answer(start(installed, "samples", tmp_path))
    answer(start(installed, "install", "excel", "--to", tmp_path))
    answer(start(installed, "install", "libreoffice", "--to", tmp_path))
    samples = {path.name for path in (ROOT / "workbooks").glob("*.xlsx")}
    assert {path.name for path in tmp_path.iterdir()} == {*samples, "xlodds.xlam", "xlodds.oxt"}
    assert {path.name for path in (installed / "xlodds/bundled/workbooks").iterdir()} == samples
    out, _ = answer(start(installed, "eval", '=COMBOS("15%")', '=MATCHUP("22","22")', "--json"))
    assert out.startswith("[[200")
    assert "8917/428076" in out


@pytest.mark.parametrize("arguments", [TURN, ["eval", "=1"], ["install"], ["doctor"]])
def test_a_missing_visual_c_runtime_gets_one_line(installed, tmp_path, arguments):
    """With numba's own words. excel/test_under_wine.py takes the real DLL away."""
    failure = "Numba could not be imported.\n'DLL load failed while importing _typeconv'"
    (tmp_path / "numba.py").write_text(f"raise ImportError({failure!r})")
    process = start(installed, *arguments, PYTHONPATH=tmp_path)
    [line] = process.communicate()[1].splitlines()
    assert process.returncode == 1
    assert line.startswith("xlodds: xlodds needs MSVCP140.dll. Install the Microsoft Visual C++")


@pytest.mark.parametrize(
    ("changed", "recompiled"),
    [
        ("poker/hands.py", "table"),  # whose arrays are frozen into the dealer
        ("poker/strength.py", "holdem omaha table"),
        ("engine/kernels/lanes.py", "holdem omaha table"),
        ("engine/kernels/omaha/evaluator.py", "omaha"),
        ("solvers/tournament/kernels/deals.py", "table"),
        ("engine/kernels/cuda.py", ""),
        ("engine/planner.py", ""),
        ("errors.py", ""),
    ],
)
def test_a_change_recompiles_just_the_kernels_that_hold_it(changed, recompiled, monkeypatch):
    modules = {
        "holdem": "xlodds.engine.kernels.rank_patterns",
        "omaha": "xlodds.engine.kernels.omaha.showdowns",
        "table": "xlodds.solvers.tournament.kernels.play",
    }
    folder, read = cache_folder.__wrapped__, Path.read_bytes
    before = {group: folder(module) for group, module in modules.items()}
    edits = {ROOT / "xlodds" / changed: b"EDITED = True"}
    monkeypatch.setattr(Path, "read_bytes", lambda file: read(file) + edits.get(file, b""))
    moved = [group for group, module in modules.items() if folder(module) != before[group]]
    assert moved == recompiled.split()


def test_each_kernel_is_kept_in_its_modules_folder():
    assert KERNELS
    for kernel in KERNELS:
        assert Path(kernel.stats.cache_path).parent == cache_folder(kernel.__module__)


def test_eight_threads_at_once_give_what_one_gives():
    def ask(seed):
        tables = [["AK", "QQ+"], ["AhKh", "QsQd", "7c6c"], ["15%", "5%", "random"]]
        exact = [
            xlodds.equity(players, "Ks9h4h", xlodds.deal(1, "AhKhQsQd7c6cKs9h4h", seed))
            for players in tables
        ]
        simulated = xlodds.equity(tables[2], trials=50_000, seed=seed)
        return exact, simulated, FUNCTIONS["MCEQUITY"]("AK", "QQ", 5000.0 + seed % 4)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(24))) == list(map(ask, range(24)))


def test_warming_up_compiles_all_that_any_function_needs():
    """A kernel with a second signature would make a cell wait, and could race in numba's cache."""
    script = (
        "import xlodds; from xlodds.sheet import FUNCTIONS\n"
        "from xlodds.engine.kernels.compiling import KERNELS\n"
        "from xlodds.hosts.warm_up import load_kernels\n"
        "def loaded(): return [len(kernel.signatures) for kernel in KERNELS]\n"
        "load_kernels(); before = loaded()\n"
        "for function in FUNCTIONS.values(): xlodds.evaluate(function.example)\n"
        "print(before == loaded(), max(before))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True 1\n"
    assert max(len(kernel.signatures) for kernel in KERNELS) <= 1
