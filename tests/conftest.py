"""What every test needs: no screen, none of the user's own folders, and one scanner."""

import os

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


@pytest.fixture(scope="session")
def scanner():
    from poetstudio.prosody.scanner import Scanner

    return Scanner()
