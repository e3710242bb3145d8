"""Words in a line that could not be read, such as an English one. No line fits by skipping one."""

import re
from collections.abc import Iterator, Sequence

from poetstudio.prosody.reading.spelling import Word
from poetstudio.prosody.scansion import Note, Scansion
from poetstudio.translation import phrase, tr_noop

_OTHER_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]{2,}|[\u0900-\u0963]{2,}")
_IN_BRACKETS = re.compile(r"[(\[{<][^(\[{<]*?[)\]}>]")
_SETS_OFF = re.compile(r"[\d\t:.|/*#@~–—-]|  ")  # a label or a name from the verse


def with_unread_words(scansion: Scansion, words: Sequence[Word]) -> Scansion:
    """`words` are those that were read."""
    unread = list(_unread(scansion.text, words)) if _OTHER_WORD.search(scansion.text) else ()
    if not unread:
        return scansion
    if scansion.sound:
        reason = tr_noop("{} cannot be read, and the meter has no room for it")
        faults = (Note(*word.span(), "extra", phrase(reason, word[0])) for word in unread)
        return scansion._replace(verdict="broken", faults=tuple(faults), distance=len(unread))
    remarks = (
        Note(*word.span(), "unread", phrase("{} cannot be read, and is not counted", word[0]))
        for word in unread
    )
    return scansion._replace(remarks=(*scansion.remarks, *remarks))


def _unread(text: str, words: Sequence[Word]) -> Iterator[re.Match[str]]:
    passed = [(word.start, word.end) for word in words]
    passed += [aside.span() for aside in _IN_BRACKETS.finditer(text)]
    for other in _OTHER_WORD.finditer(text):
        start, end = other.span()
        # What parts it from the verse, if it stands before or after that.
        between = text[end : words[0].start] or text[words[-1].end : start]
        is_label = _SETS_OFF.search(between)
        if not (is_label or any(first < end and start < last for first, last in passed)):
            yield other
