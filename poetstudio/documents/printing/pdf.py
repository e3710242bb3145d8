"""Writing pages as PDF, with text that can be searched and copied.

The fonts draw a letter's dots as glyphs of their own, so no reader could get the words back from
the glyphs. These are drawn as figures instead, over the same words in a font that draws nothing.
"""

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import IO, Any
from unicodedata import combining

from pydyf import PDF, Array, Dictionary, Object, Stream, String

from poetstudio.documents.printing.page import Page, Stroke, TextLine
from poetstudio.documents.printing.shaping import FAMILIES, Shape, as_seen, blank_font, outline
from poetstudio.documents.typesetting import Cover

_UNITS = 1000  # to the em, in figures
_STEP = 0.05  # ems; a hidden character is a whole number of these wide
_MOST_STEPS = 40
_SPACE = 5  # steps between hidden words; wider gaps would be taken for columns
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def write(pages: Iterable[Page], stream: IO[bytes], cover: Cover | None = None) -> None:
    document = _Document()
    for page in pages:
        document.add_page(page)
    document.finish(cover or Cover()).write(stream)


class _Document:
    def __init__(self) -> None:
        self._pdf = PDF()
        self._figures = Dictionary()
        self._codes: dict[tuple[str, int], int] = {}  # by hidden character and width, from 1
        self._resources = self._add(Dictionary({"XObject": self._figures}))
        self._pages: list[Dictionary] = []
        self._links: list[tuple[Dictionary, int]] = []
        self._bookmarks: list[Dictionary] = []
        self._drawn = lru_cache(maxsize=50_000)(self._draw)
        self._encoded = lru_cache(maxsize=50_000)(self._encode)

    def add_page(self, page: Page) -> None:
        own = Dictionary({
            "Type": "/Page", "Parent": self._pdf.pages.reference,
            "MediaBox": Array([0, 0, page.width, page.height]),
            "Resources": self._resources.reference,
            "Contents": self._stream("\n".join(self._content(page)).encode()).reference,
            "Annots": Array(),
        })  # fmt: skip
        self._pdf.add_page(own)
        self._pages.append(own)
        for top, band in page.bands:
            y = page.height - top
            if band.leads_to:
                box = Array([0, y - band.height, page.width, y])
                link = Dictionary({"Subtype": "/Link", "Rect": box, "Border": Array([0, 0, 0])})
                own["Annots"].append(self._add(link).reference)
                self._links.append((link, band.leads_to))
            if band.bookmark:
                place = Array([own.reference, "/XYZ", "null", y, "null"])
                mark = Dictionary({"Title": _text(band.bookmark), "Dest": place})
                self._bookmarks.append(self._add(mark))

    def finish(self, cover: Cover) -> PDF:
        for link, number in self._links:
            link["Dest"] = Array([self._pages[number - 1].reference, "/Fit"])
        self._resources["Font"] = Dictionary({"Text": self._hidden_font().reference})
        self._pdf.catalog["ViewerPreferences"] = Dictionary({"Direction": "/R2L"})
        if len(self._bookmarks) > 1:
            self._pdf.catalog["Outlines"] = self._outlines().reference
        names = {"Title": cover.title, "Author": cover.poet, "Creator": "Poet Studio"}
        self._pdf.info.update({key: _text(name) for key, name in names.items() if name})
        return self._pdf

    def _content(self, page: Page) -> Iterator[str]:
        for baseline, line in page.lines():
            y = page.height - baseline
            yield f"{_colour(line.colour)} rg"
            for word in line.words:
                scale = f"{word.size / _UNITS:.6f}"
                yield f"q {scale} 0 0 {scale} {word.left:.2f} {y:.2f} cm{self._drawn(word.shape)} Q"
        for top, band in page.bands:
            yield from (_stroke(stroke, page.height - top) for stroke in band.strokes)
        for baseline, line in page.lines():
            if line.words:
                yield self._hidden(line, page.height - baseline)

    def _draw(self, shape: Shape) -> str:
        steps, at_x, at_y = [], 0, 0
        for glyph in shape.glyphs:
            if not (segments := outline(glyph.family, glyph.number)):
                continue
            name = f"G{FAMILIES.index(glyph.family)}.{glyph.number}"
            if name not in self._figures:
                self._figures[name] = self._figure(segments).reference
            x, y = round(glyph.x * _UNITS), round(glyph.y * _UNITS)
            steps.append(f" 1 0 0 1 {x - at_x} {y - at_y} cm /{name} Do")
            at_x, at_y = x, y
        return "".join(steps)

    def _figure(self, segments: tuple[tuple[float, ...], ...]) -> Stream:
        scaled = [[round(value * _UNITS) for value in segment] for segment in segments]
        xs, ys = ([value for each in scaled for value in each[axis::2]] for axis in (0, 1))
        path = (f"{' '.join(map(str, each))} {'m' if len(each) == 2 else 'c'} " for each in scaled)
        box = Array([min(xs) - 50, min(ys) - 50, max(xs) + 50, max(ys) + 50])
        data = f"{''.join(path)}f".encode()
        return self._stream(data, Subtype="/Form", BBox=box, Resources=Dictionary())

    def _hidden(self, line: TextLine, y: float) -> str:
        """Each word lies over its figure, and reaches on to its neighbour's."""
        words, size = line.words[::-1], line.words[0].size
        x, step, codes = words[0].left, _STEP * size, []
        for word, after in zip(words, [*words[1:], None], strict=True):
            end = (word.right + after.left - _SPACE * step) / 2 if after else word.right
            length = len(word.text)
            steps = min(max(round((end - x) / step), length), _MOST_STEPS * length)
            codes.append(self._encoded(word.text, steps))
            x += (steps + _SPACE) * step
        text = self._encoded(" ", _SPACE).join(codes)
        return f"BT 3 Tr /Text {size:.3f} Tf {words[0].left:.2f} {y:.2f} Td <{text}> Tj ET"

    def _encode(self, word: str, steps: int) -> str:
        """A mark has no width, or readers would take it for a gap in its word."""
        chars, codes = as_seen(word), []
        letters = sum(not combining(char) for char in chars)
        for char in chars:
            width = 0 if combining(char) else steps // letters
            steps, letters = steps - width, letters - (not combining(char))
            codes.append(f"{self._code((char, width)):04x}")
        return "".join(codes)

    def _code(self, key: tuple[str, int]) -> int:
        if key not in self._codes and len(self._codes) < 0xFFFF:
            self._codes[key] = len(self._codes) + 1
        return self._codes.get(key, 0)

    def _hidden_font(self) -> Object:
        pairs = [
            f"<{code:04x}> <{char.encode('utf-16-be', 'replace').hex()}>"
            for (char, _), code in self._codes.items()
        ]
        widths = Array([round(steps * _STEP * _UNITS) for _, steps in self._codes])
        groups = (pairs[at : at + 100] for at in range(0, len(pairs), 100))  # the format's limit
        cmap = "\n".join(f"{len(g)} beginbfchar {' '.join(g)} endbfchar" for g in groups)
        name, file = "/PSHIDN+HiddenText", blank_font()
        descriptor = Dictionary({
            "Type": "/FontDescriptor", "FontName": name, "Flags": 4, "ItalicAngle": 0,
            "FontBBox": Array([0, -400, 1000, 1000]), "Ascent": 1000, "Descent": -400,
            "CapHeight": 700, "StemV": 80,
            "FontFile2": self._stream(file, Length1=len(file)).reference,
        })  # fmt: skip
        system = {"Registry": String("Adobe"), "Ordering": String("Identity"), "Supplement": 0}
        glyphs = Dictionary({
            "Type": "/Font", "Subtype": "/CIDFontType2", "BaseFont": name,
            "CIDSystemInfo": Dictionary(system), "W": Array([1, widths]),
            "FontDescriptor": self._add(descriptor).reference,
            "CIDToGIDMap": self._stream(b"\0\1" * (len(pairs) + 1)).reference,
        })  # fmt: skip
        font = Dictionary({
            "Type": "/Font", "Subtype": "/Type0", "BaseFont": name, "Encoding": "/Identity-H",
            "DescendantFonts": Array([self._add(glyphs).reference]),
            "ToUnicode": self._stream(_CMAP.format(cmap).encode()).reference,
        })  # fmt: skip
        return self._add(font)

    def _outlines(self) -> Dictionary:
        marks = self._bookmarks
        root = self._add(Dictionary({"First": marks[0].reference, "Last": marks[-1].reference}))
        root["Count"] = len(marks)
        for at, mark in enumerate(marks):
            mark["Parent"] = root.reference
            if at:
                mark["Prev"], marks[at - 1]["Next"] = marks[at - 1].reference, mark.reference
        return root

    def _stream(self, data: bytes, **entries: Any) -> Stream:
        """Packed at once, so that a long book is not held unpacked."""
        return self._add(Stream([zlib.compress(data)], {"Filter": "/FlateDecode", **entries}))

    def _add(self, part: Any) -> Any:
        self._pdf.add_object(part)
        return part


def _stroke(stroke: Stroke, top: float) -> str:
    first, *rest = (f"{x:.2f} {top - y:.2f}" for x, y in stroke.points)
    path, colour = f"{first} m {' l '.join(rest)} l", _colour(stroke.colour)
    return f"{colour} RG {stroke.width:.2f} w {path} S" if stroke.width else f"{colour} rg {path} f"


@lru_cache
def _colour(name: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(name[1:]))


def _text(text: str) -> str:
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"
