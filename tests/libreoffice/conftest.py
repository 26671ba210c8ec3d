import pytest

from tests.libreoffice.driver import Office, isolation, skip_without_libreoffice
from xlodds.hosts.libreoffice import installation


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
