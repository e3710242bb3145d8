"""Adding and removing own words. The poems that have the word are then due to be scanned again."""

from sqlite_utils import Database

from poetstudio.corpus.annotations import annotating
from poetstudio.corpus.database import transaction
from poetstudio.corpus.own_words.listing import ListedWord, listed_words, spelling_key
from poetstudio.documents.pins import reading_fault
from poetstudio.documents.poem import now
from poetstudio.errors import InputError
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import JOINED_WORD, Lang, strip_vowels
from poetstudio.translation import tr

_LONGEST_WORD = 100  # characters


def checked(own: OwnWord) -> OwnWord:
    """The word as it would be stored. Raises InputError if the reading cannot be its own."""
    word, reading = strip_vowels(own.word.strip()), " ".join(own.reading.split())
    if len(word) > _LONGEST_WORD or not JOINED_WORD.fullmatch(word):
        raise InputError(tr("«{}» is not one Persian or Urdu word.", word[:_LONGEST_WORD]))
    faults = [reading_fault(word, reading, lang) for lang in LANGS if own.lang in (None, lang)]
    if all(faults):
        raise InputError(faults[0])
    return OwnWord(word, reading, own.lang)


def add_word(db: Database, own: OwnWord, instead_of: ListedWord | None = None) -> OwnWord:
    """It replaces the word's earlier reading. An annotation stays on its line, and is overruled."""
    own = checked(own)
    with transaction(db):
        replaced = find_words(db, own.word, own.lang) + ([instead_of] if instead_of else [])
        for earlier in replaced:
            if earlier.poem is None:
                remove_word(db, earlier)
        db.execute(
            "INSERT INTO own_words (word, reading, lang, made) VALUES (?, ?, ?, ?)", [*own, now()]
        )
        annotating.mark_word_for_rescan(db, own.word, own.lang)
    return own


def remove_word(db: Database, listed: ListedWord, author: str = "") -> None:
    """An annotation is undone in `author`'s name, and stays in its poem's history."""
    if listed.poem:
        annotating.undo(db, author, listed.id)
        return
    with transaction(db):
        db.execute("DELETE FROM own_words WHERE id = ?", [listed.id])
        annotating.mark_word_for_rescan(db, listed.word, listed.lang)


def find_words(db: Database, word: str, lang: Lang | None = None) -> list[ListedWord]:
    """The list's entries for this word: all, or those that are for `lang` alone."""
    return [
        listed
        for listed in listed_words(db.conn)
        if spelling_key(listed.word) == spelling_key(word) and lang in (None, listed.lang)
    ]
