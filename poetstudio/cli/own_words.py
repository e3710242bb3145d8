"""`poetstudio own-words`."""

import click

from poetstudio.cli.corpus_options import author_option, corpus_path, db_option, opened
from poetstudio.cli.output import format_option, print_rows, say
from poetstudio.errors import InputError
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import WORD, Lang
from poetstudio.translation import tr

_LANGUAGE = click.Choice(LANGS)


@click.group("own-words")
@db_option
def own_words() -> None:
    """Keep a list of words that the editor and every command read as you say."""


@own_words.command("list")
@format_option
@db_option
def list_(shape: str) -> None:
    """List them: word, reading, language, and for an annotation its poem."""
    from poetstudio.corpus.own_words.listing import listed_words
    from poetstudio.corpus.store.file import has_content

    words = []
    if has_content(corpus_path()):
        with opened("read") as db:
            words = [listed for listed in listed_words(db.conn) if listed.holds]
    columns = ("word", "reading", "lang", "poem")
    rows = ({name: getattr(listed, name) for name in columns} for listed in words)
    if not print_rows(rows, shape, columns):
        say(tr("You have no own words yet."), aside=True)


@own_words.command()
@click.argument("word")
@click.argument("reading", default="")
@click.option("--lang", type=_LANGUAGE, help="For this language alone. By default, for both.")
@db_option
def add(word: str, reading: str, lang: Lang | None) -> None:
    """Read WORD as READING wherever it has no vowel marks.

    READING is the word with vowel marks, or its sounds in Latin letters and then any weights:
    'shahr', 'mera u-'. It may be left out if WORD has the marks.
    """
    from poetstudio.corpus.own_words.editing import add_word, checked
    from poetstudio.prosody.reading.own_words import OwnWord

    own = checked(OwnWord(word, reading or word, lang))  # so that a slip makes no file
    with opened("create") as db:
        add_word(db, own)
    say(tr("{} is read as {} from now on.", own.word, own.reading))


@own_words.command()
@click.argument("word")
@click.option("--lang", type=_LANGUAGE, help="Only its reading for this language.")
@author_option
@db_option
def remove(word: str, lang: Lang | None, author: str) -> None:
    """Leave WORD to the scanner again. An annotation of it is undone."""
    from poetstudio.corpus.database import transaction
    from poetstudio.corpus.own_words.editing import find_words, remove_word

    with opened("write") as db, transaction(db):
        if not (found := find_words(db, word, lang)):
            raise InputError(tr("«{}» is not among your own words.", word))
        for listed in found:
            remove_word(db, listed, author)
    say(tr("{} is no longer among your own words.", word))


@own_words.command()
@click.argument("word")
@click.option("--lang", type=_LANGUAGE, help="Persian or Urdu. By default it is detected.")
@format_option
def readings(word: str, lang: Lang | None, shape: str) -> None:
    """List the ways in which the scanner says WORD. `add` takes the last column."""
    from poetstudio.engine import Engine
    from poetstudio.prosody.choices import Choice
    from poetstudio.script.detect import detect_lang

    if not WORD.fullmatch(word):
        raise InputError(tr("«{}» is not one Persian or Urdu word.", word))
    choices = Engine().scanner().readings_of(word, lang or detect_lang([word]))
    print_rows((choice._asdict() for choice in choices), shape, Choice._fields)
