"""All that the scanner says of the line at the caret."""

from collections.abc import Iterable
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QResizeEvent

from poetstudio import models
from poetstudio.gui.common import terms
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.locale import direction
from poetstudio.gui.common.theme import Theme
from poetstudio.gui.common.widgets import Readout
from poetstudio.gui.inspector.markup import (
    advice,
    lesson,
    link,
    paragraph,
    script_of_line,
    taqti_table,
    told,
    verse,
)
from poetstudio.gui.verse.notation import may_be_half_a_word
from poetstudio.prosody.lessons import LESSONS
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.scansion import Note, Scansion
from poetstudio.prosody.term_sounds import terms_in
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.prosody.classifier import Opinion

_ON_READINGS = ("guess", "unusual-reading")  # notes that the poet can settle
_FOOT_WIDTH = 135  # pixels that a foot of the taqti needs
_LONGEST_SHOWN = 600  # characters of a line that was too long to scan


class Inspector(Readout):
    meter_picked = Signal(object)
    word_picked = Signal(int, int)  # its span in the line, to be read in another way
    opinion_wanted = Signal(str, object)  # a line, and what to call with the answer

    def __init__(self, context: AppContext) -> None:
        super().__init__(tr("Inspector"), margin=14)
        self._context = context
        self._others: tuple[Meter, ...] = ()
        self._shown: tuple[Scansion | None, bool, tuple[Meter, ...]] = None, False, ()
        self._across = 2  # feet in a row of the taqti
        self._explained = ""  # the kind of licence whose lesson is open
        self.anchorClicked.connect(self._pick)
        context.models_changed.connect(self.follow_models)
        self.follow_models()

    def follow_models(self) -> None:
        self._has_classifier = bool(models.chosen("meter-study.ubj"))
        self._opinions: dict[str, Opinion | None] = {}  # of the line at the caret only

    def show_line(
        self, line: Scansion | None, locked: bool, nearest: tuple[Meter, ...] = ()
    ) -> None:
        """`nearest` are the meters of a poem that fits none."""
        self._shown = line, locked, nearest
        # Half a line may fill a short meter, which tells the poet nothing.
        self._others = line.alternatives if line and line.verdict != "unfinished" else ()
        self._others = nearest or self._others
        html = self._heading(tr("Reading the marks"))
        html += f'<div style="color:{self._theme.muted}">{terms.legend()}</div>'
        if line:
            parts = [self._reading(line), self._troubles(line), self._taqti(line)]
            parts += (
                self._meter(line, locked),
                self._opinion(line),
                self._notes(line),
                self._rivals(line, bool(nearest)),
            )
            html = "".join(parts)
        self.show_html(html)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        across = max(1, min(4, (self.width() - 40) // _FOOT_WIDTH))
        if across != self._across:
            self._across = across
            self.show_line(*self._shown)

    @property
    def _theme(self) -> Theme:
        return self._context.theme

    @property
    def _numbers(self) -> bool:
        return self._context.preferences.weights == "numbers"

    def _pick(self, target: QUrl) -> None:
        what, *values = target.fragment().split("/")
        if what == "word":
            self.word_picked.emit(*map(int, values))
        elif what == "taqti":
            self._context.prefer(taqti=values[0])
        elif what == "licence":
            self._explained = "" if self._explained == values[0] else values[0]
            self.show_line(*self._shown)
        else:
            self.meter_picked.emit(self._others[int(values[0])])

    def _reading(self, line: Scansion) -> str:
        theme = self._theme
        colour = {"fits": theme.accent, "strained": theme.caution, "broken": theme.fault}.get(
            line.verdict, theme.muted
        )
        family = self._context.typeface(line.lang, 19).family
        text = escape(line.diacritized[:_LONGEST_SHOWN])
        far = f" · {tr('syllables to change: {}', line.distance)}" if line.distance else ""
        return (
            f'<p dir="{direction()}" style="margin:0 0 6px; font-weight:bold; color:{colour}">'
            f"{terms.verdict(line.verdict)}{far}</p>"
        ) + verse(text, 19, script_of_line(line), family)

    def _troubles(self, line: Scansion) -> str:
        faults = line.faults + line.rhyme_faults
        if line.verdict == "unmetered":
            html = "".join(self._quiet(escape(note.message)) for note in line.faults)
        else:
            html = self._listed(tr("Faults"), line, faults, self._theme.fault)
        return html + self._listed(
            tr("Doubtful readings"), line, _doubts(line), self._theme.caution
        )

    def _meter(self, line: Scansion, locked: bool) -> str:
        if line.meter is None:
            return ""
        # Rounding must not turn "very likely" into "certain".
        sure = tr("{}% sure", min(99, round(100 * line.confidence)))
        facts = (
            terms.by_foot(line.meter.foot_patterns, self._numbers),
            tr("locked") if locked else sure,
        )
        return (
            self._heading(tr("Meter"))
            + _terms(line.meter.feet, 17, line, self._theme.accent)
            + _terms(line.meter.name, 14, line)
            + self._quiet(" &nbsp;·&nbsp; ".join(facts))
        )

    def _opinion(self, line: Scansion) -> str:
        if not self._has_classifier or line.lang != "fa" or line.verdict == "unfinished":
            return ""
        if line.text not in self._opinions:
            self._opinions = {line.text: None}
            self.opinion_wanted.emit(line.text, partial(self._take_opinion, line.text))
        if (opinion := self._opinions[line.text]) is None:
            return ""
        sure = tr("{}% sure, says your classifier", min(99, round(100 * opinion.chance)))
        feet = _terms(opinion.meter.feet, 15, line)
        return self._heading(tr("Second opinion")) + feet + self._quiet(sure)

    def _take_opinion(self, text: str, opinion: "Opinion | None") -> None:
        if text in self._opinions:
            self._opinions[text] = opinion
            self.show_line(*self._shown)

    def _taqti(self, line: Scansion) -> str:
        if not line.syllables:
            return ""
        if self._context.preferences.taqti == "latin":
            html, other = self._in_latin(line), link("taqti/script", tr("In its own script"))
        else:
            html = taqti_table(line, self._theme, self._numbers, self._across)
            is_latin = script_of_line(line) == "roman"
            other = "" if is_latin else link("taqti/latin", tr("In Latin letters"))
        if line.remaining:
            html += self._quiet(
                tr("Still to come: {}", terms.by_foot(line.remaining, self._numbers))
            )
        return self._heading(tr("Taqti")) + html + self._quiet(other)

    def _in_latin(self, line: Scansion) -> str:
        """A row for each foot. An overlong syllable stands with the foot in which it begins."""
        rows = []
        for index, foot in enumerate(line.feet or [None]):
            own = [s for s in line.syllables if not foot or s.feet[:1] == (index,)]
            sounds = " · ".join(escape(syllable.phonemes) for syllable in own)
            shapes = " · ".join(syllable.cv for syllable in own)
            pattern = terms.weights(foot.pattern, self._numbers) if foot else ""
            name = foot and _terms(foot.name, 15, line)
            rows.append(
                f'<tr><td><p dir="ltr">{sounds}<br><span style="color:{self._theme.muted};'
                f' font-size:12px">{shapes}</span></p></td><td valign="middle"'
                f' style="white-space:nowrap; color:{self._theme.accent}">{pattern}</td>'
                f'<td valign="middle">{name or ""}</td></tr>'
            )
        facts = tr("This line: {}", terms.weights(line.pattern, self._numbers))
        table = f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(rows)}</table>'
        sounds = f'<p dir="ltr" style="margin:2px 0; font-size:14px">{escape(line.phonemes)}</p>'
        return sounds + table + self._quiet(facts)

    def _notes(self, line: Scansion) -> str:
        html = ""
        for title, notes in ((tr("Licences"), line.licences), (tr("Remarks"), line.remarks)):
            others = [note for note in notes if note not in _doubts(line)]
            html += self._listed(title, line, others, self._theme.ink)
        return html

    def _rivals(self, line: Scansion, nearest: bool) -> str:
        script = script_of_line(line)
        links = (
            verse(link(f"meter/{at}", escape(terms_in(meter.feet, script))), 15, script)
            for at, meter in enumerate(self._others)
        )
        title = (
            tr("Nearest meters (pick one)") if nearest else tr("Also fits (pick one to lock it)")
        )
        return self._heading(title) + "".join(links) if self._others else ""

    def _listed(self, title: str, line: Scansion, notes: Iterable[Note], colour: str) -> str:
        html, explained = "", self._explained
        for note in notes:
            links = []
            if note.kind in _ON_READINGS:
                links.append(link(f"word/{note.start}/{note.end}", tr("Read this word as…")))
            if note.kind in LESSONS:
                links.append(link(f"licence/{note.kind}", tr("Explain")))
            html += paragraph(" &nbsp;".join([told(line, note), *links]), colour, above=5)
            if how := advice(line, note):
                html += paragraph(how, self._theme.ink, above=0)
            if note.kind == explained:
                html += lesson(note.kind, line.lang, script_of_line(line), self._context)
                explained = ""
        return self._heading(title) + html if html else ""

    def _heading(self, title: str) -> str:
        return (
            f'<p dir="{direction()}" style="margin:12px 0 2px; font-size:12px; font-weight:bold;'
            f' color:{self._theme.muted}">{title.upper()}</p>'
        )

    def _quiet(self, html: str) -> str:
        return f'<p dir="{direction()}" style="margin:2px 0; color:{self._theme.muted}">{html}</p>'


def _terms(text: str, size: int, line: Scansion, colour: str = "") -> str:
    """Feet or a meter's name, in the line's script."""
    script = script_of_line(line)
    return text and verse(escape(terms_in(text, script)), size, script, colour=colour)


def _doubts(line: Scansion) -> list[Note]:
    notes = (note for note in line.remarks + line.licences if note.kind in _ON_READINGS)
    return [note for note in notes if not may_be_half_a_word(note, line)]
