"""Tries an installed Poet Studio as a poet would: its window with real keys, then its commands.

Run `xvfb-run python packaging/drive.py PATH_OF_POETSTUDIO`. It needs xdotool and setxkbmap.
"""

import json
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

Program = Sequence[str | Path]  # the words that start it

FERDOWSI = "توانا بود هر که دانا بود"
GHALIB = "آخر اس درد کی دوا کیا ہے"
# X's codes for keys, which name the same key under every layout.
CTRL, SHIFT = "37", "50"
KEYS = {"Q": "24", "D": "40", "N": "57"}
_TIMEOUT = 120  # seconds; a first start compiles the scanner


def run(*command: str | Path, given: str = "") -> str:
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"Failed: {command}\n{done.stderr}")
    return done.stdout


def press(*codes: str) -> None:
    downs = [word for code in codes for word in ("keydown", code)]
    run("xdotool", *downs, *(word for code in codes[::-1] for word in ("keyup", code)))


def focus(title: str) -> None:
    search = "xdotool", "search", "--sync", "--onlyvisible", "--name", title

    def is_kept() -> bool:
        """With no window manager, a window that is still coming up may lose it again."""
        run("xdotool", "windowfocus", window := run(*search).split()[0])
        time.sleep(3)
        return run("xdotool", "getwindowfocus", "-f").strip() == window

    wait_for("the window opens", is_kept)


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _TIMEOUT
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Failed: {what}")
        time.sleep(0.2)
    print(what)


def drafts(db: Path) -> list[str]:
    uri = f"{db.as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as connection:
        return [text for (text,) in connection.execute("SELECT text FROM drafts")]
    return []


def write(program: Program, db: Path, layout: str, line: str, vowelled: str) -> None:
    """With this layout alone, so that no Latin one can stand in for the shortcuts."""

    def shortcut(*codes: str) -> None:
        # Windows names the keys in Latin under every layout, but Wine does not.
        run("setxkbmap", "us" if program[0] == "wine" else layout)
        press(*codes)

    with subprocess.Popen(program) as window:
        try:
            focus("Poet Studio$")
            shortcut(CTRL, KEYS["N"])
            run("setxkbmap", layout)
            run("xdotool", "type", "--delay", "60", line)
            wait_for(f"{layout}: a typed line is kept", lambda: line in drafts(db))
            shortcut(CTRL, SHIFT, KEYS["D"])
            wait_for(f"{layout}: it is vowelled", lambda: any(vowelled in d for d in drafts(db)))
            shortcut(CTRL, KEYS["Q"])
            wait_for(f"{layout}: the window closes", lambda: window.poll() == 0)
        finally:
            window.kill()


def command(program: Program) -> None:
    row = json.loads(run(*program, "scan", "--format=jsonl", given=FERDOWSI))
    assert row["meter"]["pattern"] == "u--u--u--u-", row
    Path("long.txt").write_text(f"{FERDOWSI}\n\n" * 5000, encoding="utf-8")  # for every core
    assert run(*program, "scan", "--format=jsonl", "long.txt").count("\n") == 5000
    assert run(*program, "continue", given=GHALIB).strip()
    assert run(*program, "words", "--like=غم", "--count=1").strip()
    assert run(*program, "normalize", "--lang=en", given="It took 12 days").count("twelve") == 1
    assert "\u200c" in run(*program, "normalize", "--lang=fa", "--spelling", given="او می رود")
    Path("poem.txt").write_text(FERDOWSI, encoding="utf-8")
    run(*program, "corpus", "import", "poem.txt")
    assert FERDOWSI in run(*program, "corpus", "search", "توان*")
    for name in ("poem.docx", "poem.pdf", "poem.xml"):
        run(*program, "corpus", "export", name)
    run(*program, "print", "poem.txt", "poem.png")
    print("scan, continue, normalize, import, search, export and print work")


def main(window: Program, commands: Program, data: Path | None = None) -> None:
    """`data` is where the program keeps its files, if it does not heed HOME."""
    with TemporaryDirectory() as home:
        os.environ |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
        os.environ |= {"LC_ALL": "C.UTF-8", "QT_QPA_PLATFORM": "xcb"}
        os.chdir(home)
        db = (data or Path(home, "poetstudio")) / "poetstudio.db"
        write(window, db, "ir", FERDOWSI, "هَر")
        write(window, db, "pk", GHALIB, "دَرد")
        command(commands)
        os.chdir("/")


if __name__ == "__main__":
    main(given := [Path(sys.argv[1]).absolute()], given)
