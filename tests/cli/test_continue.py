import json

from click.testing import CliRunner
from corpus_support import YUSUF
from verse import GHALIB, HAFEZ, PROSE, SAADI

from poetstudio.cli import main


def run(*arguments, poems=()):
    text = "\n\n".join("\n".join(poem) for poem in poems)
    return CliRunner().invoke(main, ["continue", *arguments], text, catch_exceptions=False)


def rows(*arguments, poems=()):
    result = run("--format", "jsonl", "--seed", "0", *arguments, poems=poems)
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_poem_gets_its_lines_in_its_language():
    found = rows("--count", "2", poems=[HAFEZ[:3], GHALIB[:3]])
    assert [(row["poem"], row["text"].split()[-1]) for row in found] == [
        (0, "زدند"), (0, "زدند"), (1, "ہے"), (1, "ہے"),
    ]  # fmt: skip


def test_a_ghazal_with_a_title_and_blank_lines_is_continued_in_its_rhyme():
    (row,) = rows("--count", "1", poems=[["شب قدر"], HAFEZ[:2], HAFEZ[2:4], HAFEZ[4:5]])
    assert row["text"].endswith("نه زدند")


def test_prose_is_named_and_the_other_poems_are_served():
    result = run("--count", "1", poems=[PROSE, HAFEZ[:3]])
    assert "Poem 1: These lines have no meter in common" in result.stderr
    assert result.stdout.strip().endswith("زدند")


def test_a_new_poem_starts_from_a_word():
    (row,) = rows("--start", "بهار", "--meter", "23", "--rhyme", "یار", "--count", "1")
    assert row["text"].startswith("بهار ")
    assert row["text"].replace("آ", "ا").endswith("ار")


def test_repairs_name_their_line_and_kind():
    poem = [*HAFEZ[:7], HAFEZ[7].replace(" ره ", " راه ")]
    assert rows("--offer", "repairs", "--count", "1", poems=[poem]) == [
        {
            "poem": 0,
            "line": 7,
            "text": HAFEZ[7],
            "kind": "form",
            "changed": [{"start": 17, "end": 19}],
        }
    ]


def test_bad_input_gets_a_message():
    for arguments, poems, message in (
        ((), [], "is empty"),
        ((), [["The rain in Spain"]], "no Persian or Urdu words"),
        (("--meter", "none"), [HAFEZ], "no meter «none»"),
        (("--rhyme", "moon"), [HAFEZ[:3]], "The rhyme must be"),
        (("--start", "moon"), [], "--start takes"),
    ):
        result = run(*arguments, poems=poems)
        assert result.exit_code == 1
        assert message in result.stderr


def test_couplets_are_cut_as_scan_cuts_them_and_a_meter_is_named_by_its_pattern():
    def offered(text, *options):
        result = CliRunner().invoke(main, ["continue", "--seed=1", "--count=1", *options], text)
        return result.stdout

    joined = "\n".join(f"{YUSUF[at]} {YUSUF[at + 1]}" for at in (0, 2, 4))
    assert offered(joined) == offered("\n".join(YUSUF), "--meter=-u---u---u---u-") != ""


def test_lines_have_the_words_to_include_and_a_poem_with_no_room_for_them_is_named():
    full = [*HAFEZ[:4], "آسمان بار امانت نتوانست"]
    result = run("--include", "آستانه", "--count", "2", poems=[full, SAADI[:4]])
    assert "Poem 1: No place for «آستانه»" in result.stderr
    assert result.stdout.count("آستانه") == 2
