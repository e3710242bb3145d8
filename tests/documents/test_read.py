import gzip
import io
import json
import lzma
import os
import threading
from zipfile import ZipFile

import pytest
from corpus_support import DIL, YUSUF

from poetstudio import read_poems
from poetstudio.translation import set_locale

COUPLETS = "\n".join(f"{YUSUF[at]} {YUSUF[at + 1]}" for at in (0, 2, 4))
TEXT = f"غزل\n\n{COUPLETS}\n\n{DIL[0]} * {DIL[1]}\n"


def hemistichs(source, scanner):
    return [poem.hemistichs for poem in read_poems(source, scanner=scanner)]


def test_a_text_is_read_alike_however_it_comes(scanner, tmp_path):
    data = TEXT.encode()
    (tmp_path / "a.txt").write_bytes(data)
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(data))
    (tmp_path / "a.xz").write_bytes(lzma.compress(data))
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", data)
        archive.writestr("README.txt", "Poems")
    for source in (TEXT, io.BytesIO(data), *tmp_path.iterdir()):
        assert hemistichs(source, scanner) == [YUSUF, DIL], source


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="It needs named pipes.")
def test_a_pipe_is_read_once(scanner, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[TEXT.encode()]).start()
    assert hemistichs(pipe, scanner) == [YUSUF, DIL]


def test_an_import_takes_a_heading_for_a_title(scanner):
    poems = read_poems(TEXT, verse_only=False, poet="شاعر", scanner=scanner)
    assert [(p.poet, p.title, p.lang) for p in poems] == [("شاعر", "غزل", "fa"), ("شاعر", "", "ur")]


def test_a_notice_has_a_kind_and_is_worded_when_it_is_shown(scanner, tmp_path):
    (path := tmp_path / "a.jsonl").write_text(json.dumps({"lines": YUSUF, "mood": "sad"}))
    notices = []
    assert len(list(read_poems(path, scanner=scanner, notices=notices))) == 1
    (notice,) = notices
    assert (notice.kind, str(notice)) == ("left-out", "a.jsonl: not imported: the field mood.")
    set_locale("fa")
    assert "imported" not in str(notice) and "mood" in str(notice)
