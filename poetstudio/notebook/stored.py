"""A draft's poems away from the editor, read as the editor reads them."""

from typing import TYPE_CHECKING, Any

from poetstudio.documents.pins import apply_pins
from poetstudio.notebook.manuscript import DraftPoem, Manuscript
from poetstudio.prosody.scansion import PoemScansion, Scansion
from poetstudio.script.letters import Lang

if TYPE_CHECKING:
    from poetstudio.prosody.scanner import Scanner


def manuscript_of(text: str, settings: dict[str, Any], usual: Lang = "fa") -> Manuscript:
    manuscript = Manuscript(usual)
    manuscript.replace(0, 1, text.split("\n"))
    manuscript.restore(settings)
    return manuscript


def outlined_poems(manuscript: Manuscript, numbers: range, scanner: "Scanner") -> list[DraftPoem]:
    """Those among the rows, once their titles and edges are found."""
    while request := manuscript.outline_request(numbers):
        manuscript.take_outline(request, request.outline(scanner), None, False)
    return list(manuscript.poems_in(numbers))


def scanned(poem: DraftPoem, scanner: "Scanner") -> PoemScansion:
    meter = poem.choices.meter
    apply_pins(scanner, poem.lines, poem.lang, poem.pins)
    return scanner.scan_poem(
        poem.lines, poem.lang, meter.id if meter else None, register=poem.choices.register
    )


def scanned_in_place(
    poem: DraftPoem, at: int, wordings: list[str], scanner: "Scanner", by_ear: bool
) -> list[Scansion]:
    """Each wording as the poem's hemistich `at`, held to the poem's meter and rhyme."""
    meter, found = scanned(poem, scanner).meter, []
    for text in wordings:
        lines = [*poem.lines[:at], text, *poem.lines[at + 1 :]]
        own = scanner.scan_poem(
            lines,
            poem.lang,
            meter.id if meter else None,
            by_ear=by_ear,
            register=poem.choices.register,
        )
        found.append(own.lines[at])
    return found
