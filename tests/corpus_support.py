"""Files and a server for the corpus's tests, all made from a few classical verses."""

import json
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

CASES = Path(__file__).parent / "documents" / "cases"  # files as people have saved them

YUSUF = [
    "یوسف گمگشته بازآید به کنعان غم مخور",
    "کلبهٔ احزان شود روزی گلستان غم مخور",
    "ای دل غمدیده حالت به شود دل بد مکن",
    "وین سر شوریده بازآید به سامان غم مخور",
    "گر بهار عمر باشد باز بر تخت چمن",
    "چتر گل در سر کشی ای مرغ خوشخوان غم مخور",
]
NEY = [
    "بشنو این نی چون شکایت می‌کند",
    "از جدایی‌ها حکایت می‌کند",
    "کز نیستان تا مرا ببریده‌اند",
    "در نفیرم مرد و زن نالیده‌اند",
]
KUZE = [
    "این قافلهٔ عمر عجب می‌گذرد",
    "دریاب دمی که با طرب می‌گذرد",
    "ساقی غم فردای حریفان چه خوری",
    "پیش آر پیاله را که شب می‌گذرد",
]
DIL = ["دل ناداں تجھے ہوا کیا ہے", "آخر اس درد کی دوا کیا ہے"]
BROKEN = "وین سر بازآید به سامان غم مخور"

# Poem 1 has a line that does not scan, and poem 2 a wrong label.
ROWS = [
    {"poet": "حافظ", "book": "دیوان » غزلیات", "title": "یوسف", "meter_id": 8,
     "lines": [*YUSUF[:3], BROKEN, *YUSUF[4:]]},
    {"poet": "مولوی", "book": "مثنوی", "title": "نی‌نامه", "meter_id": 2, "lines": NEY},
    {"poet": "خیام", "book": "رباعیات", "meter_id": 24, "form": "Robaee", "lines": KUZE},
    {"poet": "غالب", "lines": DIL},
]  # fmt: skip


def texts(poems):
    return [[line.text for line in poem.lines] for poem in poems]


def notes(poem):
    return [(note.line, note.value) for note in poem.annotations]


def write_rows(path, rows=ROWS):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def many_rows(count):
    return [{"title": str(number), "lines": YUSUF * 5} for number in range(count)]


def ganjoor_export():
    """The files of Ganjoor's export for two poets, by path. Its manifest lists a third."""
    files = {}

    def entries(urls):
        return [{"FullUrl": url} for url in urls]

    def category(url, children=(), poems=()):
        listing = {"FullUrl": url, "ChildCats": entries(children), "Poems": entries(poems)}
        files[f"poets{url}/_cat.json"] = listing

    def poem(url, full_title, lines, meter):
        verses = [
            {"VOrder": at + 1, "Position": ("Right", "Left")[at % 2], "Text": text}
            for at, text in enumerate(lines)
        ]
        files[f"poets{url}.json"] = {
            "FullUrl": url, "FullTitle": full_title, "Title": full_title.rpartition(" » ")[2],
            "Metre": {"Id": meter}, "Verses": verses[::-1],
            "Sections": [{"Index": 0, "SectionType": "WholePoem", "PoemFormat": "Ghazal"}],
        }  # fmt: skip

    category("/hafez", ["/hafez/ghazal"])
    files["poets/hafez/poet.json"] = {"BirthYearInLHijri": 726, "DeathYearInLHijri": 792}
    category("/hafez/ghazal", poems=["/hafez/ghazal/sh2", "/hafez/ghazal/sh10"])
    poem("/hafez/ghazal/sh2", "حافظ » غزلیات » غزل ۲", YUSUF, 8)
    poem("/hafez/ghazal/sh10", "حافظ » غزلیات » غزل ۱۰", NEY, 6)
    category("/khayyam", poems=["/khayyam/sh1"])
    poem("/khayyam/sh1", "خیام » رباعی ۱", KUZE, 24)
    poets = {"hafez": "حافظ", "khayyam": "خیام", "saadi": "سعدی"}
    files["manifest.json"] = {
        "Poets": [{"Nickname": name, "FullUrl": f"/{slug}"} for slug, name in poets.items()]
    }
    return {path: json.dumps(data).encode("utf-8-sig") for path, data in files.items()}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path[1:]
        self.server.asked[path] += 1
        fault = (self.server.faults.get(path) or [None]).pop(0)
        body = b"<html>Sign in</html>" if fault == "page" else self.server.files.get(path)
        if isinstance(fault, int) or body is None:
            self.send_error(fault or 404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:20] if fault == "cut" else body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(files):
    """A local server. `faults[path]` lists what goes wrong next: a status, "cut" or "page"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.files, server.faults, server.asked = files, {}, Counter()
        server.url = f"http://127.0.0.1:{server.server_port}/"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def damage(path, table="lines"):
    """Wipes a page in the middle of a corpus, as a failing disk might. The file still opens."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


SHARAB = [
    "ما را ز خیال تو چه پروای شراب است",
    "خم گو سر خود گیر که خمخانه خراب است",
    "گر خمر بهشت است بریزید که بی دوست",
    "هر شربت عذبم که دهی عین عذاب است",
    "افسوس که شد دلبر و در دیدهٔ گریان",
    "تحریر خیال خط او نقش بر آب است",
]
ROTAB = [
    "آن نه زلف است و بناگوش که روز است و شب است",
    "وان نه بالای صنوبر که درخت رطب است",
    "نه دهانیست که در وهم سخندان آید",
    "مگر اندر سخن آیی و بداند که لب است",
]
SARAB = "دست از سر آبی که جهان جمله سراب است"
GEL = [
    "دوش دیدم که ملایک در میخانه زدند",
    "گِل آدم بسرشتند و به پیمانه زدند",
]
MEY = [
    "گل در بر و می در کف و معشوق به کام است",
    "سلطان جهانم به چنین روز غلام است",
]


def joined(lines):
    """As an older edition spells them."""
    return [line.replace(" است", "ست") for line in lines]


# The second poet has the first's ghazal in another spelling, with a word and a line changed.
DIVANS = [
    {"poet": "حافظ", "book": "دیوان » غزلیات", "title": "شراب", "meter_id": 10, "born": 726,
     "died": 792, "lines": SHARAB},
    {"poet": "حافظ", "book": "دیوان » غزلیات", "title": "یوسف", "meter_id": 8, "lines": YUSUF},
    {"poet": "حافظ", "book": "دیوان » ابیات", "title": "گل", "lines": GEL},
    {"poet": "حافظ", "book": "دیوان » ابیات", "title": "می", "meter_id": 10, "lines": MEY},
    {"poet": "خواجو", "book": "غزلیات", "title": "خراب", "meter_id": 10, "died": 753,
     "lines": joined([SHARAB[0].replace("خیال", "جمال"), *SHARAB[1:5], SARAB])},
    {"poet": "سعدی", "book": "غزلیات", "title": "رطب", "meter_id": 7, "born": 606, "died": 691,
     "lines": ROTAB},
    {"poet": "مولوی", "book": "مثنوی", "title": "نی‌نامه", "meter_id": 6, "lines": NEY},
    {"poet": "غالب", "book": "دیوان", "lines": DIL},
]  # fmt: skip


def cells(table, *columns):
    rows = [tuple(row.cells[column] for column in columns) for row in table.rows]
    assert len(rows) == table.total
    return rows if len(columns) > 1 else [value for (value,) in rows]
