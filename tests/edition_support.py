"""A ghazal of Hafez and some witnesses of it, for the tests of editions."""

from corpus_support import NEY, YUSUF, write_rows

from poetstudio import Corpus

SAQI = [
    "الا یا ایها الساقی ادر کأساً و ناولها",
    "که عشق آسان نمود اول ولی افتاد مشکل‌ها",
    "به بوی نافه‌ای کآخر صبا زان طره بگشاید",
    "ز تاب جعد مشکینش چه خون افتاد در دل‌ها",
    "مرا در منزل جانان چه امن عیش چون هر دم",
    "جرس فریاد می‌دارد که بربندید محمل‌ها",
    "به می سجاده رنگین کن گرت پیر مغان گوید",
    "که سالک بی‌خبر نبود ز راه و رسم منزل‌ها",
    "شب تاریک و بیم موج و گردابی چنین هایل",
    "کجا دانند حال ما سبکباران ساحل‌ها",
    "همه کارم ز خودکامی به بدنامی کشید آخر",
    "نهان کی ماند آن رازی کزو سازند محفل‌ها",
    "حضوری گر همی‌خواهی از او غایب مشو حافظ",
    "متی ما تلق من تهوی دع الدنیا و اهملها",
]
ADDED = ["ز دست دیده و دل هر دو فریاد است ای ساقی", "که آسان می‌شود با جام می هر روز مشکل‌ها"]
# It has a variant that scans and one that does not, lacks verse 6, adds one, and swaps 3 and 4.
COPY = [
    *SAQI[:3], SAQI[3].replace("جعد", "زلف"), *SAQI[6:8], SAQI[4].replace("امن", "امنیت"), SAQI[5],
    SAQI[8].replace("تاریک", "تاريك"), SAQI[9], *ADDED, *SAQI[12:],
]  # fmt: skip


def divan(path):
    """A corpus whose poems 1, 2 and 3 are SAQI, YUSUF and NEY."""
    rows = [{"poet": "حافظ", "book": "دیوان", "lines": lines} for lines in (SAQI, YUSUF, NEY)]
    corpus = Corpus(path)
    corpus.import_files(write_rows(path.with_suffix(".base.jsonl"), rows))
    return corpus


def write_witness(path, *poems):
    path.write_text("\n\n\n".join(map("\n".join, poems)) + "\n", encoding="utf-8")
    return path


def text_of(corpus, siglum=None, **filters):
    """The poems that an export has of a witness, or of the edition."""
    corpus.export(path := corpus.path.with_suffix(".txt"), witness=siglum, force=True, **filters)
    return [poem.splitlines() for poem in path.read_text("utf-8").split("\n\n\n")]


def place_of(corpus, kind, reading=None, poem=1):
    rows = corpus.side_by_side(poem).places
    return next(
        row
        for row in rows
        if row.place.kind == kind and (reading is None or reading in row.place.readings.values())
    )
