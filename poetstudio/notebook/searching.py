"""Searching the poet's own poems by word, meter or rhyme."""

import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Literal, NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.database import transaction
from poetstudio.engine import Engine, scanner_versions
from poetstudio.notebook.drafts import Draft, Drafts
from poetstudio.notebook.library import Entry
from poetstudio.notebook.stored import manuscript_of, outlined_poems, scanned
from poetstudio.prosody.meter_names import as_pattern
from poetstudio.prosody.scansion import PoemScansion
from poetstudio.script.detect import detect_lang
from poetstudio.script.letters import Lang
from poetstudio.script.search import LOOSEST, SearchPhrase, rhyme_key, search_key, squeezed

By = Literal["word", "meter", "rhyme"]

MOST_SCANNED = 2000  # rows of one draft


class _Facts(NamedTuple):
    """What a search needs of one poem's scansion. Rhymes are kept as keys."""

    lang: Lang
    pattern: str
    meter: str  # its feet and name
    letters: str  # that its rhymes share
    radif: str
    rhymes: list[str]


def matching(
    db: Database, engine: Engine, entries: Iterable[Entry], by: By, query: str
) -> Iterator[Entry | None]:
    """Each entry, or None for one that does not match, so that a caller can stop at any time.

    A draft is scanned at the first search by meter or rhyme after it has changed.
    """
    phrase = SearchPhrase(query if query.endswith(" ") else f"{query}*") if by == "word" else None
    has = _has_meter if by == "meter" else _has_rhyme
    for entry in entries:
        if (draft := Drafts(db).get(entry.id)) is None:
            yield None
        elif phrase:
            yield entry if _has_words(entry, draft, phrase) else None
        else:
            yield entry if any(has(poem, query) for poem in _facts(db, engine, draft)) else None


def _has_words(entry: Entry, draft: Draft, phrase: SearchPhrase) -> bool:
    name = draft.path.stem if draft.path else ""
    text = "\n".join([entry.details.title, *entry.details.tags, name, draft.text])
    if not phrase.spans(text, LOOSEST):
        return False
    return bool(phrase.spans(text, detect_lang(draft.text[:2000].splitlines())))


def _has_meter(poem: _Facts, query: str) -> bool:
    """By the start of its pattern, or by words of its feet or name, in their order."""
    pattern = as_pattern(query)
    if set(pattern) <= set("u-"):
        return bool(poem.pattern) and poem.pattern.startswith(pattern)
    rest = squeezed(poem.meter)
    for word in search_key(query).split():
        _, found, rest = rest.partition(word)
        if not found:
            return False
    return True


def _has_rhyme(poem: _Facts, query: str) -> bool:
    """The query is its radif, the end of a rhyme word, or a word that would rhyme in it."""
    key = rhyme_key(query, poem.lang)
    if poem.radif and key == poem.radif:
        return True
    key = key.removesuffix(poem.radif)
    would_rhyme = len(poem.letters) > 1 and key.endswith(poem.letters)
    return would_rhyme or any(word.endswith(key) for word in poem.rhymes)


def _facts(db: Database, engine: Engine, draft: Draft) -> list[_Facts]:
    chosen = [draft.settings.get(name) for name in ("choices", "pins", "rulings")]
    sources = (draft.revision, chosen, scanner_versions(), engine.own_words)
    stamp = sha256(ascii(sources).encode()).hexdigest()
    query = "SELECT poems FROM draft_scansions WHERE draft_id = ? AND stamp = ?"
    if row := db.execute(query, [draft.id, stamp]).fetchone():
        return [_Facts(*values) for values in json.loads(row[0])]
    manuscript = manuscript_of(draft.text, draft.settings)
    poems = outlined_poems(manuscript, range(MOST_SCANNED), engine.scanner())
    facts = [_facts_of(scanned(poem, engine.scanner())) for poem in poems]
    with transaction(db):
        db.execute(
            "INSERT OR REPLACE INTO draft_scansions SELECT id, ?, ? FROM drafts WHERE id = ?",
            [stamp, json.dumps(facts), draft.id],
        )
    return facts


def _facts_of(poem: PoemScansion) -> _Facts:
    rhymes = (line.text[: line.qafia.end].split()[-1] for line in poem.lines if line.qafia)
    return _Facts(
        poem.lang,
        poem.meter.pattern if poem.meter else "",
        poem.meter.title if poem.meter else "",
        rhyme_key(poem.qafia, poem.lang),
        rhyme_key(poem.radif, poem.lang),
        sorted({rhyme_key(word, poem.lang) for word in rhymes}),
    )
