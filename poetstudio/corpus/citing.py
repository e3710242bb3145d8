"""A poem as a scholar describes and quotes it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from poetstudio.corpus.meter_titles import meter_title
from poetstudio.corpus.words.rhymes import Rhyme, rhyme_of
from poetstudio.documents.edition import by_line, edited_lines, edits, latest, verse_numbers
from poetstudio.documents.labels import form_of
from poetstudio.documents.poem import BOOK_SEPARATOR, Poem
from poetstudio.documents.witnesses.texts import as_edited
from poetstudio.prosody.scansion import Form
from poetstudio.translation import in_digits

_GANJOOR = "https://ganjoor.net"  # its export has only the path of each address
_VERSE = {"fa": "بیت", "ur": "شعر"}


class Summary(NamedTuple):
    meter: str
    form: str
    rhyme: str
    radif: str


def holding_form(label: str, scanned: str | None) -> str:
    """The source's comes first, as only its subject tells a long ghazal from a qasida."""
    return form_of(label) if form_of(label) in get_args(Form) else scanned or label


def summary(poem: Poem) -> Summary:
    """With a person's corrections."""
    meter = (poem.scan and poem.scan.meter) or poem.meter_label
    form = holding_form(poem.form_label, poem.scan and poem.scan.form)
    rhyme = rhyme_of(poem, edited_lines(poem)) or Rhyme("", "", "")
    return Summary(
        meter_title(meter, poem.language),
        form_of(latest(poem.annotations, "form") or form),
        latest(poem.annotations, "rhyme") or rhyme.qafia,
        rhyme.written,
    )


def emended_spans(poem: Poem) -> Iterator[tuple[int, int, int]]:
    """The line, start and end of each emendation in the edited text."""
    for line, annotations in by_line(poem).items():
        shift = 0
        for edit in edits(annotations) if line is not None else ():
            start, end = edit.span
            if edit.kind == "emendation":
                yield line or 0, start + shift, start + shift + len(edit.value)
            shift += len(edit.value) - (end - start)


def quotation(poem: Poem, lines: Sequence[int] | None = None) -> str:
    """The whole couplets that these lines are in, or else the poem, and under them a citation."""
    poem = as_edited(poem) if lines is None else poem
    texts, numbers = edited_lines(poem), verse_numbers(poem)
    chosen = range(len(texts)) if lines is None else lines
    verses = sorted({numbers[at] for at in chosen} - {0})
    quoted = [at for at in range(len(texts)) if at in chosen or numbers[at] in verses]
    names = [poem.poet, *poem.book.split(BOOK_SEPARATOR), poem.title]
    if verses and lines is not None:
        run = "–".join(dict.fromkeys(str(verse) for verse in (verses[0], verses[-1])))
        names.append(f"{_VERSE[poem.language]} {in_digits(run, poem.language)}")
    source = "، ".join(dict.fromkeys(filter(None, names)))
    address = _GANJOOR + poem.url if poem.url.startswith("/") else poem.url
    rows = [" / ".join(texts[at] for at in row) for row in poem.rows(quoted)]
    return "\n".join([*rows, *filter(None, (source and f"({source})", address))])
