"""What every test needs: no screen, none of the user's own folders, and one scanner."""

import os
from contextlib import contextmanager

import pytest

from poetstudio.translation import speak

# Qt reads this once, when the first test makes the application.
os.environ["QT_QPA_PLATFORM"] = "offscreen"

# Where platformdirs looks on Linux, macOS and Windows. Child processes inherit them.
_USER_FOLDERS = (
    "HOME",
    "XDG_DATA_HOME",
    "XDG_CONFIG_HOME",
    "WIN_PD_OVERRIDE_APPDATA",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA",
)


@pytest.fixture(autouse=True)
def _user_folders(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for name in _USER_FOLDERS:
        monkeypatch.setenv(name, str(home))
    speak("en")


@pytest.fixture
def small_disk():
    """While it is entered, a write past so many bytes of any file fails, as on a full disk."""
    resource = pytest.importorskip("resource")

    @contextmanager
    def limited(size):
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return limited


@pytest.fixture(scope="session")
def engine():
    """For corpora, each of which gives it its own words."""
    from poetstudio.engine import Engine

    return Engine()


@pytest.fixture(scope="session")
def scanner():
    from poetstudio.prosody.scanner import Scanner

    return Scanner()
