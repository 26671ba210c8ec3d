"""The Windows Python that .ci/hosts prepares, to run the functions of on_windows.py in."""

import os
import pickle
import shutil
import subprocess
from pathlib import Path

import pytest

HOME = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "xlodds-windows")
PYTHON = HOME / "Zoë Müller" / "Scripts" / "python.exe"
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name != "XLODDS_CACHE_DIR"},
    "WINEPREFIX": str(HOME / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
    "LC_ALL": "C.UTF-8",
}


def skip_without_wine():
    if not shutil.which("wine"):
        pytest.skip("Wine is not installed")
    if not PYTHON.exists():
        pytest.skip("there is no Windows Python: .ci/hosts prepares one")


class Windows:
    """Has the methods of `Computer` in on_windows.py."""

    def __init__(self, folder):
        self.process = subprocess.Popen(
            ["wine", PYTHON, "-P", "-m", "tests.excel.on_windows", f"Z:{folder}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,  # Windows Python cannot start unless its streams are pipes
            cwd=folder,
            env=ENVIRONMENT,
        )
        self.echo = subprocess.Popen(["cat"], stdin=self.process.stderr)

    def __getattr__(self, method):
        def call(*arguments):
            pickle.dump((method, arguments), self.process.stdin)
            self.process.stdin.flush()
            failure, result = pickle.load(self.process.stdout)
            assert not failure, failure
            return result

        return call

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        subprocess.run(["wineserver", "--kill"], env=ENVIRONMENT)  # of this prefix alone
        self.process.communicate()
        self.echo.wait()
