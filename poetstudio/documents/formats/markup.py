"""Reading XML as a stream, with no entities and no great depth."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from poetstudio.documents.formats.files import FormatError
from poetstudio.translation import tr

MAX_DEPTH = 100
MAX_HELD = 2_000_000  # elements in memory at once
MAX_PART = 50_000_000  # bytes likewise


class _Rationed:
    """The parser keeps a run of text in memory until its element ends."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.left = MAX_PART

    def read(self, size: int = -1, /) -> bytes:
        self.left -= len(data := self._stream.read(size))
        if self.left < 0:
            raise FormatError(tr("has a line, paragraph or row of over {} MB.", MAX_PART // 10**6))
        return data


def elements(stream: IO[bytes], units: tuple[str, ...]) -> Iterator[tuple[Element, list[Element]]]:
    """Each outermost element with a name in `units`, with those that it lies in.

    Tags lose their namespaces. An element is dropped from the tree once it has been given.
    """
    parents: list[Element] = []
    inside = held = before = 0
    rationed = _Rationed(stream)
    try:
        for event, element in iterparse(rationed, ("start", "end")):
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]
                parents.append(element)
                before = before if inside else held
                inside += element.tag in units
                held += 1
                if len(parents) > MAX_DEPTH:
                    raise FormatError(tr("nests elements more than {} deep.", MAX_DEPTH))
                if held > MAX_HELD:
                    raise FormatError(tr("has a part with over {:,} elements.", MAX_HELD))
                continue
            parents.pop()
            inside -= element.tag in units
            if not inside:
                rationed.left = MAX_PART
                if element.tag in units:
                    yield element, parents
                    held = before
                else:
                    held -= 1
                if parents:
                    parents[-1].remove(element)
    except DefusedXmlException as error:
        raise FormatError(
            tr("declares XML entities, as a bomb does. Expand them first.")
        ) from error
    except (ParseError, LookupError, ValueError) as error:  # the last two are for its encoding
        raise FormatError(tr("is not well-formed XML: {}.", error)) from error
