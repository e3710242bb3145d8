"""Getting poets from Ganjoor's static export. A stopped download goes on where it was."""

import re
import shutil
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import httpx
from sqlite_utils import Database

from poetstudio.corpus.database import path_of
from poetstudio.corpus.importing import ImportReport, import_files
from poetstudio.documents.formats.files import MAX_MEMBERS, FormatError, ReadOptions
from poetstudio.documents.formats.ganjoor import LIFE, LISTING, listed
from poetstudio.documents.formats.jsonl import MAX_ROW, field, parse
from poetstudio.documents.poem import Progress, no_progress
from poetstudio.errors import InputError
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.search import squeezed
from poetstudio.storage import write_atomically
from poetstudio.translation import Notice, phrase, tr

GANJOOR = "https://cdn.jsdelivr.net/gh/ganjoor/ganjoor-data@main/"

_MANIFEST = "manifest.json"
_CONNECTIONS = 4
_WAITS = (0.5, 1.0, 3.0)  # seconds before each further try
_TIMEOUT = 20.0
# An address becomes a path on disk, so it may not climb out of the folder.
_ADDRESS = re.compile(r"(?:/\w[\w.\-]*){1,20}")


class Poet(NamedTuple):
    slug: str
    name: str


def list_poets(base: str) -> list[Poet]:
    with _client(base) as client:
        data = _fetch(client, _MANIFEST)
    if data is None:
        raise InputError(tr("{} is not Ganjoor's export: it has no manifest.json.", base))
    try:
        return [
            Poet(field(poet, "FullUrl", "").strip("/"), field(poet, "Nickname", ""))
            for poet in field(parse(data), "Poets", [])
        ]
    except FormatError as error:
        raise InputError(tr("The manifest at {} {}.", base, error)) from error


def choose(poets: Sequence[Poet], names: Sequence[str]) -> list[Poet]:
    """Poets by their names in Ganjoor's addresses, or in Persian."""
    known = {squeezed(name): poet for poet in poets for name in poet}
    for name in names:
        if squeezed(name) not in known:
            raise InputError(tr("Ganjoor has no poet «{}». Name none to list them all.", name))
    return list(dict.fromkeys(known[squeezed(name)] for name in names))


def get_poets(
    db: Database,
    base: str,
    poets: Sequence[Poet],
    scanner: Scanner,
    progress: Progress = no_progress,
) -> ImportReport:
    """Downloads the poets into a folder beside the corpus, imports them, and removes the files."""
    folder = Path(f"{path_of(db)}-downloads")
    found = {poet: _download(base, poet, folder, progress) for poet in poets}
    lacking = [
        Notice("missing", phrase("The server does not have {}.", poet.name))
        for poet in poets
        if not found[poet]
    ]
    if not (paths := [path for path in found.values() if path]):
        raise InputError(" ".join(map(str, lacking)))
    report = import_files(db, paths, scanner, ReadOptions(skip_bad=True), progress)
    report.notices += lacking
    for path in paths:
        shutil.rmtree(path, ignore_errors=True)
    return report


def _download(base: str, poet: Poet, folder: Path, progress: Progress) -> Path | None:
    """The poet's folder within `folder`, or None if the server lacks the poet.

    A file that the server lacks is left out, and the import names it.
    """

    def get(name: str) -> Path | None:
        if not _ADDRESS.fullmatch(name) or not name.startswith(f"/{poet.slug}/"):
            return None
        path = folder / name[1:]
        if not path.exists():
            if (data := _fetch(client, f"poets{name}")) is None:
                return None
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
        return path

    doing = tr("Downloading {}", poet.name)
    with _client(base) as client, ThreadPoolExecutor(_CONNECTIONS) as pool:
        try:
            level = [f"/{poet.slug}"]
            seen = set(level)
            poems: dict[str, None] = {}
            while level:
                progress(doing, 0, 0)
                paths = pool.map(get, [f"{url}/{LISTING}" for url in level])
                listings = [parse(path.read_bytes()) for path in paths if path]
                poems |= {url: None for found in listings for url in listed(found, "Poems")}
                level = sorted(
                    {url for found in listings for url in listed(found, "ChildCats")} - seen
                )
                seen.update(level)
                if len(seen) + len(poems) > MAX_MEMBERS:
                    raise FormatError(tr("lists over {:,} files", MAX_MEMBERS))
            if poems:
                get(f"/{poet.slug}/{LIFE}")
            for done, _ in enumerate(pool.map(get, [f"{url}.json" for url in poems]), 1):
                progress(doing, done, len(poems))
        except FormatError as error:
            raise InputError(tr("The listing of {} {}.", poet.name, error)) from error
        finally:
            pool.shutdown(cancel_futures=True)
        listing = folder / poet.slug / LISTING
        return listing.parent if _ADDRESS.fullmatch(f"/{poet.slug}") and listing.exists() else None


def _client(base: str) -> httpx.Client:
    if not re.match(r"https?://[^/\s]", base):
        raise InputError(tr("{!r} is not an address that begins with https:// or http://.", base))
    try:
        return httpx.Client(base_url=base, timeout=_TIMEOUT, follow_redirects=True)
    except httpx.InvalidURL as error:
        raise InputError(tr("{!r} is not an address: {}.", base, error)) from error


def _is_missing(client: httpx.Client, name: str, status: int) -> bool:
    """Ganjoor's host answers 403 for a file that it lacks. If it bars us, it bars the manifest."""
    if status == 403 and name != _MANIFEST:
        with client.stream("GET", _MANIFEST) as response:
            return response.is_success
    return status in (404, 410)


def _fetch(client: httpx.Client, name: str) -> bytes | None:
    """A whole JSON file, or None where the server says that there is none."""
    for wait in (0.0, *_WAITS):
        time.sleep(wait)
        try:
            with client.stream("GET", name) as response:
                if _is_missing(client, name, response.status_code):
                    return None
                if not response.is_success:
                    fault = tr(
                        "the server answered {} {}", response.status_code, response.reason_phrase
                    )
                    continue
                data = bytearray()
                for block in response.iter_bytes():
                    data += block
                    if len(data) > MAX_ROW:
                        raise InputError(
                            tr("{} is over {} MB, which no poem is.", name, MAX_ROW // 10**6)
                        )
            parse(bytes(data))  # a proxy's error page must not be kept as a poem
            return bytes(data)
        except FormatError:
            fault = tr("the answer is not JSON")
        except httpx.HTTPError as error:
            fault = str(error) or type(error).__name__
    raise InputError(
        tr(
            "{}{} could not be fetched: {}. Try again: what has come is kept.",
            client.base_url,
            name,
            fault,
        )
    )
