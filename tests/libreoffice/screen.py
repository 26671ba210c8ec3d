"""A virtual screen with a window manager, to type on and to take screenshots of."""

import os
import re
import shutil
import subprocess

import pytest

from tests.libreoffice.driver import until

PROGRAMS = ("Xvfb", "openbox", "xdotool", "xprop", "import")


def skip_without_a_screen():
    if missing := [name for name in PROGRAMS if not shutil.which(name)]:
        pytest.skip(f"{', '.join(missing)} not installed: .ci/hosts installs them")


class Screen:
    def __init__(self):
        # Xvfb picks a free display, and prints its number when it is ready.
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.display = f":{self.server.stdout.readline().strip()}"
        self.environment = os.environ | {"DISPLAY": self.display}
        self.manager = subprocess.Popen(["openbox", "--sm-disable"], env=self.environment)
        until(lambda: "window id" in self._run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))

    def windows(self):
        """The title of each window and dialog. LibreOffice's error dialogs have none."""
        listed = re.findall(r"0x\w+", self._run("xprop", "-root", "_NET_CLIENT_LIST"))
        return [self._run("xdotool", "getwindowname", window) for window in listed]

    def wait_for(self, title):
        """Until the window that has the keyboard has these words in its title."""
        found = until(lambda: title in self._run("xdotool", "getwindowfocus", "getwindowname"))
        assert found, f"{title} is not in front, among {self.windows()}"

    def type(self, text):
        """A line break is Enter."""
        self._run("xdotool", "type", text.replace("\n", "\r"))

    def press(self, *keys):
        self._run("xdotool", "key", *keys)

    def screenshot(self, path):
        self._run("import", "-window", "root", path)

    def _run(self, *command):
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        return done.stdout.strip()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in (self.manager, self.server):
            process.terminate()
            process.communicate()
