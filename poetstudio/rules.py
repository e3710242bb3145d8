"""A checksum of the rules that a language is scanned by, so that stored scansions follow them."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from poetstudio import resources
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang

# The application has no source to read, so its recipe leaves the checksums in this resource.
FROZEN_CHECKSUMS = "rules.json"

_PACKAGE = Path(__file__).parent
_SCRIPT_RULES = ("letters", "registers", "scripts", "sounds", "devanagari", "roman")
_SOURCE = ("prosody/**/*.py", *(f"script/{name}.py" for name in _SCRIPT_RULES))
_TABLES = ("meters/*", "reading/*", "rhyme/*", "colloquial/*", "spelling/persian_verbs.txt")


def checksum(lang: Lang) -> int:
    """The same on every system, and in the application as in its source."""
    if getattr(sys, "frozen", False):
        return int(json.loads((resources.FOLDER / FROZEN_CHECKSUMS).read_bytes())[lang])
    total = 0
    for path in _files(lang):
        total = crc32(path.read_bytes().replace(b"\r\n", b"\n"), total)
    return total


def write_checksums(folder: Path) -> Path:
    path = folder / FROZEN_CHECKSUMS
    path.write_text(json.dumps({lang: checksum(lang) for lang in LANGS}))
    return path


def _files(lang: Lang) -> Iterator[Path]:
    """A file that is named for another language holds none of this one's rules."""
    others = {"examples", *LANGS} - {lang}
    for folder, patterns in ((_PACKAGE, _SOURCE), (resources.FOLDER, _TABLES)):
        for pattern in patterns:
            paths = sorted(folder.glob(pattern), key=Path.as_posix)
            yield from (path for path in paths if path.is_file() and path.stem not in others)
