"""Writing TEI P5.

A hemistich is an `l` with the imported text. Each annotation is a stand-off `note` that points to
a line or to anchors; readings and gaps are also set in the line, as `app`, for other tools.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryFile
from typing import IO
from xml.sax.saxutils import escape, quoteattr

from poetstudio.documents.edition import by_line, edited
from poetstudio.documents.formats.files import for_xml
from poetstudio.documents.formats.tei import IMPORTED, LABELS, REDONE, SCANNER, UNDONE
from poetstudio.documents.poem import Annotation, Line, Poem
from poetstudio.prosody.meter_names import meter_of

_RHYMES = "abcdefghijklmnopqrstuvwyz"
_NOTATION = """<encodingDesc>
<metDecl type="met real" pattern="[u\\-]+">
<metSym value="u">a short syllable</metSym>
<metSym value="-">a long syllable; an overlong one is a long and a short</metSym>
</metDecl>
<metDecl type="rhyme" pattern="[a-zX]+"><p>A letter for each hemistich, and X for one that need
not or does not rhyme. After z the letters begin again.</p></metDecl>
<variantEncoding method="parallel-segmentation" location="internal"/>
</encodingDesc>
"""


def _text(text: str) -> str:
    return escape(for_xml(text), {"\r": "&#13;"})


def _tag(name: str, content: str = "", **attributes: str | None) -> str:
    """`content` is markup already. In an attribute's name, `xml_` stands for `xml:`."""
    pairs = "".join(
        f" {key.replace('_', ':')}={quoteattr(for_xml(value))}"
        for key, value in attributes.items()
        if value
    )
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def _exact(name: str, text: str, **attributes: str) -> str:
    space = None if text == " ".join(text.split()) else "preserve"
    return _tag(name, _text(text), **attributes, xml_space=space)


class _Writer:
    def __init__(self) -> None:
        self._ids: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by kind, then by name
        self._poets: set[str] = set()
        self._books: set[str] = set()
        self._models: set[str] = set()

    def _pointer(self, kind: str, name: str) -> str:
        ids = self._ids[kind]
        return name and "#" + ids.setdefault(name, f"{kind}{len(ids) + 1}")

    def header(self) -> str:
        def declared(kind: str, tag: str) -> list[str]:
            return [_exact(tag, name, xml_id=own) for name, own in self._ids[kind].items()]

        title = _exact("title", min(self._books) if len(self._books) == 1 else "Poems")
        title += _exact("author", min(self._poets)) if len(self._poets) == 1 else ""
        scanner = _exact(
            "name", "; ".join(sorted(self._models)) or "poetstudio", xml_id=SCANNER[1:]
        )
        title += _tag("respStmt", "<resp>scansion</resp>" + scanner)
        for name in declared("person", "name"):
            title += _tag("respStmt", "<resp>annotation</resp>" + name)
        sources = "<bibl>A Poet Studio corpus. Each poem names its own source.</bibl>"
        if witnesses := declared("witness", "witness"):
            sources += _tag("listWit", "\n".join(witnesses))
        files = (
            _tag("titleStmt", title) + "\n<publicationStmt><p>Unpublished.</p></publicationStmt>\n"
        )
        changes = [
            _tag("change", xml_id=own, when=when) for when, own in self._ids["change"].items()
        ]
        revisions = _tag("revisionDesc", "\n".join(changes)) if changes else ""
        files = _tag("fileDesc", files + _tag("sourceDesc", sources))
        return _tag("teiHeader", f"\n{files}\n{_NOTATION}{revisions}")

    def poem(self, poem: Poem, name: str) -> str:
        self._poets.add(poem.poet)
        self._books.add(poem.book)
        self._models.update([poem.scan.model] if poem.scan else ())
        # Those that wait come first, so that whoever lets the later hold gets this corpus's text.
        every = [a._replace(id=at) for at, a in enumerate((*poem.waiting, *poem.annotations), 1)]
        said = by_line(poem._replace(annotations=every[len(poem.waiting) :]))
        poem = poem._replace(annotations=every)
        annotated = by_line(poem)
        anchors: defaultdict[int, set[int]] = defaultdict(set)
        for a in poem.annotations:
            if a.line is not None and a.start is not None:
                anchors[a.line].add(a.span[0])
                anchors[a.last_line or a.line].add(a.span[1])

        def line(at: int) -> str:
            own = poem.lines[at]
            content = self._marked(own.text, said.get(at, ()), anchors.get(at, set()), name, at)
            pointed = at in annotated or at in anchors or own.meter_label
            met = _met(own.scan.meter, poem) if own.scan else ""
            return _tag(
                "l" if own.position.is_verse else "p", content,
                xml_id=f"{name}.{at + 1}" if pointed else None, n=str(at + 1),
                rend=own.position.word, met=met, real=met and own.scan and own.scan.pattern,
                resp=met and SCANNER, xml_lang=own.other_lang, xml_space="preserve",
            )  # fmt: skip

        about = _exact("author", poem.poet) + _exact("title", poem.book)
        about += _exact("idno", poem.url, type="URL") if poem.url else ""
        for event, year in (("born", poem.born), ("died", poem.died)):
            about += _tag("date", f"{year} AH", type=event, n=str(year)) if year else ""
        body = [_exact("head", poem.title)] if poem.title else []
        body.append(_tag("bibl", about))
        for is_verse, numbers in poem.parts():
            if not is_verse:
                body += map(line, numbers)
                continue
            rows = (
                _tag("lg", "".join(map(line, row)), type="couplet")
                if len(row) == 2
                else line(row[0])
                for row in poem.rows(numbers)
            )
            scheme = _scheme([poem.lines[at] for at in numbers])
            body.append(_tag("lg", "\n".join(["", *rows, ""]), rhyme=scheme))
        body += self._notes(poem, name)
        scan = poem.scan
        return _tag(
            "div", "\n".join(["", *body, ""]), type="poem", subtype=scan and scan.form, xml_id=name,
            xml_lang=poem.other_lang or poem.lang, met=scan and _met(scan.meter, poem),
            resp=SCANNER,
        )  # fmt: skip

    def _notes(self, poem: Poem, name: str) -> Iterator[str]:
        for kind, attribute in LABELS.items():
            if label := getattr(poem, attribute):
                yield _tag("note", _text(label), type=kind)
        for at, line in enumerate(poem.lines, 1):
            if line.meter_label:
                yield _tag(
                    "note", _text(line.meter_label), type="meter-label", target=f"#{name}.{at}"
                )
        for a in poem.annotations:
            target = end = None
            if a.line is not None:
                target = f"#{name}.{a.line + 1}"
                if a.start is not None:
                    target, end = (
                        f"{target}.{a.start}",
                        f"#{name}.{(a.last_line or a.line) + 1}.{a.end}",
                    )
            yield _tag(
                "note", _text(a.value), xml_id=f"{name}.n{a.id}", type=a.kind, target=target,
                targetEnd=end, source=self._pointer("witness", a.witness), n=a.folio,
                resp=self._pointer("person", a.author), change=self._pointer("change", a.made),
            )  # fmt: skip
        for kind, made, decided, undone in poem.withdrawals:
            yield _tag(
                "note", _text(made), type=UNDONE if undone else REDONE, subtype=kind,
                change=self._pointer("change", decided),
            )  # fmt: skip

    def _marked(
        self, text: str, said: Sequence[Annotation], anchors: set[int], name: str, line: int
    ) -> str:
        def stretch(start: int, end: int) -> str:
            places = sorted(at for at in anchors if start <= at <= end)
            anchors.difference_update(places)
            pieces = []
            for at in places:
                pieces += [_text(text[start:at]), _tag("anchor", xml_id=f"{name}.{line + 1}.{at}")]
                start = at
            return "".join(pieces) + _text(text[start:end])

        markup, done = "", 0
        for start, end, group in _overlapping(said):
            markup += stretch(done, start)
            parts = [_tag("lem", imported := stretch(start, end))]
            if emendations := [a for a in said if a.kind == "emendation" and a in group]:
                # The lemma is the edition's text, which is what was scanned.
                lemma = edited(text[:end], emendations)[start:]
                resp = self._pointer("person", emendations[-1].author)
                parts = [_tag("lem", _text(lemma), resp=resp), _tag("rdg", imported, type=IMPORTED)]
            details = []
            for a in group:
                middle = _tag("gap", n=a.value) if a.kind == "gap" else _text(a.value)
                reading = _text(text[start : a.span[0]]) + middle + _text(text[a.span[1] : end])
                wit, own = self._pointer("witness", a.witness), f"{name}.r{a.id}"
                resp = self._pointer("person", a.author)
                parts.append(_tag("rdg", reading, xml_id=own, type=a.kind, wit=wit, resp=resp))
                if wit and a.folio:
                    details.append(
                        _tag("witDetail", _text(a.folio), type="folio", target=f"#{own}", wit=wit)
                    )
            notes = " ".join(f"#{name}.n{a.id}" for a in group)
            markup += _tag("app", "".join(parts + details), corresp=notes)
            done = end
        return markup + stretch(done, len(text))


def _overlapping(said: Sequence[Annotation]) -> list[tuple[int, int, list[Annotation]]]:
    """Readings in groups that each make one `app`, as elements cannot overlap."""
    groups: list[tuple[int, int, list[Annotation]]] = []
    for a in sorted(
        (a for a in said if a.kind in ("variant", "emendation", "gap")), key=lambda a: a.span
    ):
        if groups and (a.span[0] < groups[-1][1] or a.span == groups[-1][:2]):
            start, end, group = groups.pop()
            groups.append((start, max(end, a.span[1]), [*group, a]))
        else:
            groups.append((*a.span, [a]))
    return groups


def _met(meter_id: str, poem: Poem) -> str:
    meter = meter_of(meter_id, poem.language)
    return meter.pattern if meter else ""


def _scheme(lines: Sequence[Line]) -> str:
    letters: dict[str, str] = {"": "X"}
    for line in lines:
        if line.scan:
            letters.setdefault(line.scan.qafia, _RHYMES[(len(letters) - 1) % len(_RHYMES)])
    return "".join(letters[line.scan.qafia] for line in lines if line.scan)


def write(poems: Iterable[Poem], stream: IO[bytes]) -> None:
    writer = _Writer()
    # The header lists what the poems turn out to use, so they are written first.
    with TemporaryFile() as body:
        for number, poem in enumerate(poems, 1):
            body.write(writer.poem(poem, f"p{number}").encode() + b"\n")
        body.seek(0)
        stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
        stream.write(b'<TEI xmlns="http://www.tei-c.org/ns/1.0">\n')
        stream.write(f"{writer.header()}\n<text><body>\n".encode())
        shutil.copyfileobj(body, stream)
        stream.write(b"</body></text>\n</TEI>\n")
