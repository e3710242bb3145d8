"""What a large model is told. It is in English, which such models follow best."""

from collections.abc import Sequence

from poetstudio.compose.large_model.chat import Message
from poetstudio.compose.poem_line import PoemLine
from poetstudio.prosody.scansion import Scansion
from poetstudio.script.letters import has_word

LINES_ASKED = 8
_EARLIER, _LATER = 20, 4  # hemistichs that are sent
_LANGUAGES = {"fa": "Persian", "ur": "Urdu"}
_SHAPE = (
    f"Answer with {LINES_ASKED} different hemistichs, one on each line, in the Arabic script."
    " Add no numbers, translations or remarks."
)


def opening(line: PoemLine, thought: str, repair: bool) -> list[Message]:
    assert line.meter
    parts = [
        f"The meter is {line.meter.feet}: {' '.join(line.meter.foot_patterns)}, read from the"
        " left, where - is a long syllable and u a short one."
    ]
    texts = [each.text for each in line.poem.lines]
    for title, some in (
        ("The poem so far", texts[: line.at][-_EARLIER:]),
        ("After the line in question come", texts[line.at + 1 :][:_LATER]),
    ):
        if any(map(has_word, some)):
            parts.append("\n".join([f"{title}:", *filter(has_word, some)]))
    if repair:
        parts.append(
            f"This line needs mending: {line.wording}\nIts fault: {fault(line, line.scansion)}.\n"
            "Rewrite it. Keep its meaning, and as many of its words as you can."
        )
    elif has_word(line.wording):
        parts.append(f"Finish the next hemistich. Each answer must begin with: {line.wording}")
    else:
        parts.append("Write the next hemistich, so that it follows in sense.")
    if line.wanted and not repair:
        parts.append(f"It must have these words, spelled so: {'، '.join(line.wanted)}")
    if thought:
        parts.append(f"It must say this: {thought}")
    role = f"You help a poet write {_LANGUAGES[line.lang]} verse in classical meters."
    return [
        {"role": "system", "content": role},
        {"role": "user", "content": "\n\n".join(filter(None, [*parts, _rhyme(line), _SHAPE]))},
    ]


def feedback(faults: Sequence[tuple[str, str]]) -> Message:
    listed = "".join(f"{text}\n    {why}\n" for text, why in faults)
    told = f"A scanner refused these:\n{listed}\nMend them or write others." if faults else "Go on."
    return {"role": "user", "content": f"{told} {_SHAPE}"}


def fault(line: PoemLine, judged: Scansion) -> str:
    """Where a line breaks, as the scanner says it."""
    if judged.verdict == "fits":
        return f"it does not keep the rhyme. {_rhyme(line)}".rstrip(".")
    if judged.verdict == "unfinished":
        return f"it is too short, and still needs {' '.join(judged.remaining)}"
    notes = (judged.faults or judged.rare)[:2]
    places = (f"at «{judged.text[note.start : note.end]}», {note.message}" for note in notes)
    return f"it scans {judged.pattern}; {'; '.join(places)}"


def _rhyme(line: PoemLine) -> str:
    if not line.rhyming:
        return ""
    words = "، ".join(dict.fromkeys(line.rhyming.rhyme_words[-5:]))
    radif = " ".join(word.word for word in line.rhyming.radif)
    then = f", and then the refrain «{radif}»" if radif else ""
    return f"It must end in a new word that rhymes with {words}{then}."
