"""The word finder, with the shipped thesauri, and people's own dictionaries."""

import gzip
import json
import struct
from itertools import islice

import pytest
from click.testing import CliRunner
from verse import GHALIB, HAFEZ

from poetstudio.cli import main
from poetstudio.compose import thesaurus
from poetstudio.compose.composer import Composer
from poetstudio.compose.finder import stardict
from poetstudio.compose.finder.finder import WordFinder
from poetstudio.compose.finder.query import WordQuery, placeholder_in, wanted_gap
from poetstudio.compose.options import SuggestionOptions
from poetstudio.errors import InputError
from poetstudio.storage import data_folder


@pytest.fixture(scope="module")
def finder(scanner):
    return WordFinder(Composer(scanner))


def first(finder, lang, count=10, **query):
    return list(islice(finder.find(WordQuery(**query), lang), count))


@pytest.mark.parametrize(
    ("lang", "like", "synonym"),
    [
        ("fa", "گور", "قبر"),
        ("ur", "محفل", "بزم"),
        ("fa", "forehead", "جبین"),
        ("ur", "mahfil", "بزم"),
    ],
)
def test_a_synonym_is_among_the_first_five(finder, lang, like, synonym):
    assert synonym in [found.word for found in first(finder, lang, 5, like=like)]


def test_meaning_rhyme_and_weight_hold_together(finder):
    found = first(finder, "fa", like="غم", rhyme="بهار", pattern="2 2 1")
    assert "تیمار" in [each.word for each in found[:3]]
    assert {(each.phonemes[-2:], each.pattern) for each in found} == {("ār", "--u")}


def test_rhymes_agree_in_their_vowel_and_begin_with_usual_words(finder):
    assert {found.phonemes.rstrip("l")[-1] for found in first(finder, "fa", rhyme="بلبل")} == {"o"}
    words = {found.word for found in first(finder, "fa", 20, rhyme="ا")}
    assert {"خدا", "دریا"} <= words
    assert words.isdisjoint({"کلیسیا", "بمدعا", "نزاریا", "سعدیا", "را"})


def test_words_for_a_gap_make_the_line_scan(finder, scanner):
    poem = [*HAFEZ[:4], "آسمان _ امانت نتوانست کشید"]
    found = list(islice(finder.find_for(WordQuery(), poem, 4, (6, 7)), 3))
    assert "بار" in [each.word for each in found]
    for each in found:
        assert each.line == poem[4].replace("_", each.word)
        assert scanner.scan_poem([*poem[:4], each.line]).lines[4].verdict == "fits"


@pytest.mark.parametrize(
    ("line", "meter", "lang", "word"),
    [
        ("از پشت _ به خیابان نگاه کرد", "--u-u-uu--u-u-", "fa", "پنجره"),
        ("_ ٹھنڈی ہو گئی ہے میز پر", "-u---u---u-", "ur", "چائے"),
    ],
)
def test_a_gap_in_a_line_of_today_takes_words_of_today(finder, line, meter, lang, word):
    gap, options = placeholder_in(line), SuggestionOptions(lang, meter)
    found = islice(finder.find_for(WordQuery(), [line], 0, gap, options), 5)
    assert word in [each.word for each in found]


def test_a_gap_before_the_radif_takes_only_rhymes(finder):
    poem = [*GHALIB[:3], "یا الٰہی یہ _ کیا ہے"]
    found = list(islice(finder.find_for(WordQuery(), poem, 3, (12, 13)), 5))
    assert {each.phonemes[-1] for each in found} <= set("āah")
    assert len(found) == 5


def test_a_selected_word_gives_way_to_its_like_in_the_poems_script(finder):
    poem = ["दिल-ए-नादाँ तुझे हुआ क्या है", "आख़िर इस दर्द की दवा क्या है"]
    start = poem[1].index("दर्द")
    found = list(islice(finder.find_for(WordQuery(), poem, 1, (start, start + 4)), 8))
    assert "रंज" in [each.word.replace("न्", "ं").replace("ँ", "ं") for each in found]
    assert all(each.line.startswith("आख़िर इस ") for each in found)


def test_an_inflected_word_has_its_stems_gloss(finder):
    assert "eye" in finder.describe("چشمانت", "fa")[0].gloss


@pytest.mark.parametrize(
    ("text", "caret", "like", "gap"),
    [
        ("دل می‌برد از من", (4, 5), "", (3, 9)),
        ("دل من", (1, 1), "", (0, 2)),
        ("دل من", (1, 1), "غم", None),
        ("دل  من", (3, 3), "غم", (3, 3)),
        ("دل __ من", (8, 8), "غم", (3, 5)),
    ],
)
def test_the_caret_points_at_a_word_or_a_gap(text, caret, like, gap):
    assert wanted_gap(text, *caret, WordQuery(like)) == gap


def test_a_damaged_thesaurus_is_named(tmp_path):
    (tmp_path / "junk.npz").write_bytes(b"junk")
    with pytest.raises(InputError, match="missing or damaged"):
        thesaurus.load(tmp_path / "junk.npz")


def write_stardict(folder, entries, about="sametypesequence=h\n", packed=False):
    index = texts = b""
    for word, text in entries.items():
        index += word.encode() + b"\0" + struct.pack(">II", len(texts), len(text))
        texts += text
    (folder / "a.ifo").write_text(f"StarDict's dict ifo file\nbookname=../Mine\n{about}")
    (folder / "a.idx").write_bytes(index)
    (folder / "a.syn").write_bytes("انده\0".encode() + struct.pack(">I", 0))
    (folder / ("a.dict.dz" if packed else "a.dict")).write_bytes(
        gzip.compress(texts) if packed else texts
    )
    return folder / "a.ifo"


def test_a_dictionarys_markup_becomes_text(tmp_path):
    entry = b"<b>grief</b><br>care &lt;i&gt;<script>alert(1)</script><img src='x.png'>"
    assert stardict.add(write_stardict(tmp_path, {"غَم": entry}, packed=True)) == ("Mine", 1)
    assert stardict.definitions("غم") == [("Mine", "grief\ncare <i>")]
    assert stardict.definitions("انده") == stardict.definitions("غم")
    stardict.remove("Mine")
    assert stardict.definitions("غم") == []


def test_an_entry_of_several_fields_loses_only_its_picture(tmp_path):
    entry = b"tqam\0P" + struct.pack(">I", 3) + b"\0m\0" + b"mgrief\0"
    stardict.add(write_stardict(tmp_path, {"غم": entry}, about=""))
    assert stardict.definitions("غم")[0].text == "qam\ngrief"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("a.ifo", b"", "not a StarDict"), ("a.idx", b"cut", "damaged"), ("a.dict", b"", "damaged"),
     ("a.dict", b"x" * 101, "is over"), ("a.idx", None, "must lie beside")],
)  # fmt: skip
def test_a_bad_dictionary_is_refused_and_leaves_nothing(
    tmp_path, monkeypatch, name, content, message
):
    monkeypatch.setattr(stardict, "MAX_BYTES", 100)
    ifo = write_stardict(tmp_path, {"غم": b"grief"})
    (tmp_path / name).unlink()
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        stardict.add(ifo)
    assert stardict.names() == []


def test_a_word_gets_its_own_entry_and_not_that_of_a_like_spelling(tmp_path):
    entries = {"گھر": b"house", "گہر": b"pearl", "آب": b"water", "اب": b"now", "مسئله": b"matter"}
    stardict.add(write_stardict(tmp_path, entries))
    for word, text in (*entries.items(), ("مسیله", b"matter")):
        assert stardict.definitions(word) == [("Mine", text.decode())]


def test_a_full_disk_leaves_the_dictionary_that_was_there(tmp_path, small_disk):
    stardict.add(write_stardict(tmp_path, {"غم": b"grief"}))
    ifo = write_stardict(tmp_path, {"غم": b"care"})
    with small_disk(1000), pytest.raises(InputError, match="could not be added"):
        stardict.add(ifo)
    assert stardict.definitions("غم") == [("Mine", "grief")]


def test_adding_a_dictionary_clears_what_a_killed_attempt_left(tmp_path):
    (folder := data_folder() / "dictionaries").mkdir(parents=True)
    (folder / ".123.Mine.db.poetstudio-partial").write_bytes(b"half")
    stardict.add(write_stardict(tmp_path, {"غم": b"grief"}))
    assert [path.name for path in folder.iterdir()] == ["Mine.db"]


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_the_command_shows_a_words_entry_with_couplets(filled, tmp_path):
    run("dictionaries", "--add", str(write_stardict(tmp_path, {"غم": b"care"})))
    result = run(
        "--db", str(tmp_path / "corpus.db"), "words", "غم", "--examples=2", "--format=jsonl"
    )
    row = json.loads(result.stdout.splitlines()[0])
    assert (row["phonemes"], row["pattern"], row["definitions"][0]["text"]) == ("qam", "-", "care")
    assert [couplet["poet"] for couplet in row["couplets"]] == ["حافظ", "خیام"]


def test_the_command_finds_the_meter_of_a_lone_line_with_a_gap():
    result = run("words", "--line", "دوش دیدم که _ در میخانه زدند", "--count=3", "--format=jsonl")
    assert [json.loads(row)["pattern"][0] for row in result.stdout.splitlines()] == ["u"] * 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((), "Give --like"), (("--pattern", "long"), "u for short"), (("--like", "zzq"), "not known"),
     (("--like", "غ" * 101), "at most 100"), (("--line", HAFEZ[0]), "Mark the place")],
)  # fmt: skip
def test_a_bad_question_gets_a_message(arguments, message):
    result = run("words", *arguments)
    assert result.exit_code
    assert message in result.stderr
