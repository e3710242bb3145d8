"""Writing TEI P5.

A hemistich is an `l` with the imported text. Each annotation is a stand-off `note` that points to
a line or to anchors; readings and gaps are also set in the line, as `app`, for other tools.
"""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryFile
from typing import IO

from poetstudio.documents.edition import by_line
from poetstudio.documents.formats.tei_apparatus_writer import ApparatusWriter
from poetstudio.documents.formats.tei_markup import (
    LABELS,
    REDONE,
    SCANNER,
    UNDONE,
    escaped,
    exact,
    tag,
)
from poetstudio.documents.poem import Line, Poem, Witness
from poetstudio.prosody.meter_names import meter_of

_RHYMES = "abcdefghijklmnopqrstuvwyz"
# A siglum that can be its own id, and that is like none of the other ids.
_AS_ID = re.compile(
    r"(?!(?:p|person|witness|change)\d|scanner$)(?:[A-Za-z\u0621-\u063a\u0641-\u064aپچژکگیٹڈڑہے][0-9]*)+"
)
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


class _Writer:
    def __init__(self) -> None:
        self._ids: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by kind, then by name
        self._poets: set[str] = set()
        self._books: set[str] = set()
        self._models: set[str] = set()
        self._witnesses: dict[Witness, str] = {}  # with their ids
        self._cited: dict[str, Witness] = {}  # by siglum, in the poem that is being written

    def _pointer(self, kind: str, name: str) -> str:
        if kind == "witness" and name:
            return "#" + self._witness_id(self._cited.get(name, Witness(name)))
        ids = self._ids[kind]
        return name and "#" + ids.setdefault(name, f"{kind}{len(ids) + 1}")

    def _witness_id(self, witness: Witness) -> str:
        """Two editions may have one siglum for different manuscripts."""
        if witness not in self._witnesses:
            is_free = (
                _AS_ID.fullmatch(witness.siglum) and witness.siglum not in self._witnesses.values()
            )
            number = len(self._witnesses) + 1
            self._witnesses[witness] = witness.siglum if is_free else f"witness{number}"
        return self._witnesses[witness]

    def header(self) -> str:
        title = exact("title", min(self._books) if len(self._books) == 1 else "Poems")
        title += exact("author", min(self._poets)) if len(self._poets) == 1 else ""
        scanner = exact("name", "; ".join(sorted(self._models)) or "poetstudio", xml_id=SCANNER[1:])
        title += tag("respStmt", "<resp>scansion</resp>" + scanner)
        for name, own in self._ids["person"].items():
            title += tag("respStmt", "<resp>annotation</resp>" + exact("name", name, xml_id=own))
        sources = "<bibl>A Poet Studio corpus. Each poem names its own source.</bibl>"
        if witnesses := [_witness(witness, own) for witness, own in self._witnesses.items()]:
            sources += tag("listWit", "\n".join(witnesses))
        files = (
            tag("titleStmt", title) + "\n<publicationStmt><p>Unpublished.</p></publicationStmt>\n"
        )
        changes = [
            tag("change", xml_id=own, when=when) for when, own in self._ids["change"].items()
        ]
        revisions = tag("revisionDesc", "\n".join(changes)) if changes else ""
        files = tag("fileDesc", files + tag("sourceDesc", sources))
        return tag("teiHeader", f"\n{files}\n{_NOTATION}{revisions}")

    def poem(self, poem: Poem, name: str) -> str:
        self._poets.add(poem.poet)
        self._books.add(poem.book)
        self._models.update([poem.scan.model] if poem.scan else ())
        # Those that wait come first, so that whoever lets the later hold gets this corpus's text.
        every = [a._replace(id=at) for at, a in enumerate((*poem.waiting, *poem.annotations), 1)]
        self._cited = {witness.siglum: witness for witness in poem.witnesses}
        for witness in poem.witnesses:
            self._witness_id(witness)
        holding = poem._replace(annotations=every[len(poem.waiting) :])
        apparatus = ApparatusWriter(holding, name, self._pointer)
        poem = poem._replace(annotations=every)
        annotated = by_line(poem)
        anchors: defaultdict[int, set[int]] = defaultdict(set)
        for a in poem.annotations:
            if a.line is not None and a.start is not None:
                anchors[a.line].add(a.span[0])
                anchors[a.last_line or a.line].add(a.span[1])

        def line(at: int) -> str:
            own = poem.lines[at]
            content = apparatus.line(at, anchors.get(at, ()))
            pointed = at in annotated or at in anchors or at in apparatus.copied or own.meter_label
            met = _met(own.scan.meter, poem) if own.scan else ""
            return tag(
                "l" if own.position.is_verse else "p", content,
                xml_id=f"{name}.{at + 1}" if pointed else None, n=str(at + 1),
                rend=own.position.word, met=met, real=met and own.scan and own.scan.pattern,
                resp=met and SCANNER, xml_lang=own.other_lang, xml_space="preserve",
            )  # fmt: skip

        about = exact("author", poem.poet) + exact("title", poem.book)
        about += exact("idno", poem.url, type="URL") if poem.url else ""
        for event, year in (("born", poem.born), ("died", poem.died)):
            about += tag("date", f"{year} AH", type=event, n=str(year)) if year else ""
        body = [exact("head", poem.title)] if poem.title else []
        body.append(tag("bibl", about))
        body += apparatus.after(-1)
        for is_verse, numbers in poem.parts():
            rows = [markup for row in poem.rows(numbers) for markup in apparatus.row(row, line)]
            # The schema wants a group to have a line that is in no `app`.
            if is_verse and not all(markup.startswith("<app>") for markup in rows):
                scheme = _scheme([poem.lines[at] for at in numbers])
                rows = [tag("lg", "\n".join(["", *rows, ""]), rhyme=scheme)]
            body += rows
        body += self._notes(poem, name)
        scan = poem.scan
        return tag(
            "div", "\n".join(["", *body, ""]), type="poem", subtype=scan and scan.form, xml_id=name,
            xml_lang=poem.other_lang or poem.lang, met=scan and _met(scan.meter, poem),
            resp=SCANNER,
        )  # fmt: skip

    def _notes(self, poem: Poem, name: str) -> Iterator[str]:
        for kind, attribute in LABELS.items():
            if label := getattr(poem, attribute):
                yield tag("note", escaped(label), type=kind)
        for at, line in enumerate(poem.lines, 1):
            if line.meter_label:
                yield tag(
                    "note", escaped(line.meter_label), type="meter-label", target=f"#{name}.{at}"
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
            yield tag(
                "note", escaped(a.value), xml_id=f"{name}.n{a.id}", type=a.kind, target=target,
                targetEnd=end, source=self._pointer("witness", a.witness), n=a.folio,
                resp=self._pointer("person", a.author), change=self._pointer("change", a.made),
            )  # fmt: skip
        for kind, made, decided, undone in poem.withdrawals:
            yield tag(
                "note", escaped(made), type=UNDONE if undone else REDONE, subtype=kind,
                change=self._pointer("change", decided),
            )  # fmt: skip


def _witness(witness: Witness, own: str) -> str:
    parts = [exact("abbr", witness.siglum, type="siglum")]
    parts += (
        exact(name, text) for name, text in zip(("bibl", "date"), witness[1:], strict=True) if text
    )
    return tag("witness", " ".join(parts), xml_id=own)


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
