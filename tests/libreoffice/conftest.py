import pytest

from tests.libreoffice.driver import Office, isolation, skip_without_libreoffice
from tests.libreoffice.screen import Screen, skip_without_a_screen
from xlodds.hosts.libreoffice import installation

# The Tip of the Day is LibreOffice's own dialog, and would hide one of ours from the count.
NO_TIP = """\
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
  <item oor:path="/org.openoffice.Office.Common/Misc">
    <prop oor:name="ShowTipOfTheDay" oor:op="fuse"><value>false</value></prop>
  </item>
</oor:items>
"""


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    """Points LibreOffice at a new profile, and installs the extension there."""
    skip_without_libreoffice()
    folder = tmp_path_factory.mktemp("libreoffice")
    with pytest.MonkeyPatch.context() as patch:
        for name, value in isolation(folder).items():
            patch.setenv(name, value)
        installation.install()
        yield folder


@pytest.fixture(scope="module")
def office(profile):
    with Office() as office:
        yield office


@pytest.fixture
def screen():
    skip_without_a_screen()
    with Screen() as screen:
        yield screen


@pytest.fixture
def window(profile, screen, tmp_path):
    """A LibreOffice on the screen."""
    (settings := profile / "profile" / "user").mkdir(parents=True, exist_ok=True)
    (settings / "registrymodifications.xcu").write_text(NO_TIP)
    with Office(screen.display) as office:
        yield office
        screen.screenshot(tmp_path / "last.png")
