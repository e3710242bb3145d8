"""What the reader and the writer of TEI share: names, and the text of elements."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape, quoteattr

from poetstudio.documents.formats.files import for_xml
from poetstudio.script.letters import WORD

XML = "{http://www.w3.org/XML/1998/namespace}"
IMPORTED = "imported"  # the type of the reading that the editor's has replaced
SCANNER = "#scanner"  # in `resp`: this `met` is no source's label
LABELS = {"meter-label": "meter_label", "form-label": "form_label", "rhyme-label": "rhyme_label"}
UNDONE, REDONE = "undone", "redone"  # the types of the notes that tell of a withdrawal
NOT_TEXT = ("fw", "del", "desc", "witDetail", "figure")
ALTERNATIVES = ("app", "choice")
SPACES = re.compile(r"[ \t\r\n]+")

_BASES = ("lem", "sic", "orig", "abbr")


def plain(element: Element | None) -> str:
    text = "" if element is None else "".join(element.itertext())
    is_exact = element is not None and element.get(XML + "space") == "preserve"
    return text if is_exact else SPACES.sub(" ", text).strip(" ")


def base_and_others(alternatives: Element) -> tuple[Element, list[Element]]:
    """The reading to import, and the others. With no `lem`, it is the first."""

    def readings(parent: Element) -> Iterator[Element]:
        for child in parent:
            if child.tag == "rdgGrp":
                yield from readings(child)
            elif child.tag not in ("note", "wit", "witDetail"):
                yield child

    found = list(readings(alternatives)) or [Element("lem")]
    base = max(found, key=lambda own: (own.get("type") == IMPORTED, own.tag in _BASES))
    return base, [reading for reading in found if reading is not base]


def halves_of(line: Element) -> list[Element]:
    """Both Persian corpora make `l` the couplet and `seg` the hemistich; others use `caesura`."""
    segments = line.findall("seg")
    outside = (line.text or "") + "".join(child.tail or "" for child in line)
    words = [len("".join(segment.itertext()).split()) for segment in segments]
    outside += "".join(plain(child) for child in line if child.tag not in ("seg", "note"))
    if segments and not WORD.search(outside) and (len(segments) <= 2 or min(words) >= 3):
        segments[-1].extend(child for child in line if child.tag == "note")
        return segments
    halves = [Element(line.tag, line.attrib)]
    halves[0].text = line.text
    for child in line:
        if child.tag == "caesura":
            halves.append(Element(line.tag))
            halves[-1].text = child.tail
        else:
            halves[-1].append(child)
    return halves


def escaped(text: str) -> str:
    return escape(for_xml(text), {"\r": "&#13;"})


def tag(name: str, content: str = "", **attributes: str | None) -> str:
    """`content` is markup already. In an attribute's name, `xml_` stands for `xml:`."""
    pairs = "".join(
        f" {key.replace('_', ':')}={quoteattr(for_xml(value))}"
        for key, value in attributes.items()
        if value
    )
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def exact(name: str, text: str, **attributes: str) -> str:
    space = None if text == " ".join(text.split()) else "preserve"
    return tag(name, escaped(text), **attributes, xml_space=space)
