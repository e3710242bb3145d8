"""Makes the files in this folder. Run it in an empty folder, with version 0.1.0 installed."""

import json
import os
from pathlib import Path

from poetstudio.corpus.annotations import annotate, default_author, undo
from poetstudio.corpus.database import open_database
from poetstudio.corpus.drafts import Drafts
from poetstudio.corpus.exporting import backup, export
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.records import Annotation
from poetstudio.corpus.scanning import CorpusScanner
from poetstudio.corpus.search import Query
from poetstudio.prosody.scanner import Scanner

os.environ["LOGNAME"] = "account"  # that version signs with it where no name is chosen

SAADI = ["بنی آدم اعضای یکدیگرند", "که در آفرینش ز یک گوهرند"]
SAADI += ["چو عضوی به درد آورد روزگار", "دگر عضوها را نماند قرار"]
RUMI = ["بشنو این نی چون شکایت می‌کند", "از جدایی‌ها حکایت می‌کند"]
GHALIB = ["دل ناداں تجھے ہوا کیا ہے", "آخر اس درد کی دوا کیا ہے"]
ROWS = [
    {"poet": "سعدی", "book": "گلستان", "title": "بنی آدم", "meter_id": 23, "lines": SAADI},
    {"poet": "مولوی", "book": "مثنوی", "form": "Masnavi", "lines": RUMI},
    {"poet": "غالب", "book": "دیوان", "lines": GHALIB},
]
SIGNED = [
    Annotation("meter", "23"),
    Annotation("weight", "u", 0, 0, 1),
    Annotation("vowels", "دَرد", 2, 11, 14),
    Annotation("word", "گُوهرند", 1, 18, 24),
    Annotation("tag", "همدردی", 0, 0, 7),
    Annotation("note", "دو بیت\nاز باب اول", 0, 0, 5, 3),
    Annotation("emendation", "یک پیکرند", 0, 14, 22),
    Annotation("variant", "جوهرند", 1, 18, 24, None, "A", "12r"),
    Annotation("gap", "torn", 3, 0, 3, None, "B"),
    Annotation("checked", line=2),
]

scanner = Scanner()
Path("divan.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS))
with open_database(Path("corpus.db")) as db:
    import_files(db, [Path("divan.jsonl")], scanner)
    for annotation in SIGNED:
        annotate(db, 1, annotation, "editor")
    annotate(db, 1, Annotation("note", "پس گرفته"), "editor")
    undo(db, "editor")
    annotate(db, 2, Annotation("emendation", "از", 0, 5, 8), default_author())

    said = {"kind": "emendation", "value": "آن", "line": 0, "start": 5, "end": 8}
    said |= {"author": "colleague", "made": "2999-01-01T00:00:00.000000+00:00"}
    Path("colleague.jsonl").write_text(json.dumps(ROWS[1] | {"annotations": [said]}))
    import_files(db, [Path("colleague.jsonl")], scanner)

    lock = {"rows": [0, 2], "lang": "fa", "meter": ["fa", "23"]}
    Drafts(db).create("\n".join(GHALIB), Path("ghalib.txt"), {"stamp": 1}, saved=True)
    Drafts(db).create(
        "توانا بود هر که دانا بود\nز دانش دل پیر برنا بود",
        settings={"title": "دانش", "stamp": None, "caret": [1, 2], "choices": [lock]},
    )
    scans = CorpusScanner(db, scanner)
    scans.scan_pending()
    for name in ("export.jsonl", "export.xml"):
        export(db, Query(), Path(name), scans)
    backup(db, Path("backup.db"))
