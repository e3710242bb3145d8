"""Words that a suggestion may use although the language model lacks them.

They are the poem's, the poet's own, those that the poet asks for, and the dictionary's rhymes.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from poetstudio.compose import thesaurus
from poetstudio.compose.finder.ranking import by_rhyme
from poetstudio.compose.poem_line import PoemLine
from poetstudio.compose.vocabulary import ExtraWord
from poetstudio.compose.words import words_of, words_read
from poetstudio.prosody.rhyme.qafia import rhyme_word
from poetstudio.prosody.scansion import Ending

# Each one's share of the model's chance for a word that it does not know.
_OF_THE_POEM, _OWN, _OF_THE_DICTIONARY = 0.1, 0.03, 0.003
_MOST_OWN = 100  # the last that were added
_ENOUGH_RHYMES = 60  # the dictionary makes the model's up to so many


def extra_words(line: PoemLine, rhymes: int = 0) -> list[ExtraWord]:
    """For whole lines; or for a list of so many `rhymes`, which may end in obscure ones."""
    own = [word for text in line.toolkit.own_words(line.lang) for word in words_of(text, line.lang)]
    found = [
        *as_extras(line, _dictionary_rhymes(line, rhymes), _OF_THE_DICTIONARY, is_rare=True),
        *as_extras(line, own[-_MOST_OWN:], _OWN),
        *as_extras(line, line.wanted, _OF_THE_POEM),
        *_unknown(line, (each.ending for each in line.poem.lines if each.sound), _OF_THE_POEM),
    ]
    return list({extra.word.word: extra for extra in found}.values())


def as_extras(
    line: PoemLine, words: Iterable[str], share: float, is_rare: bool = False
) -> list[ExtraWord]:
    """Those of the words that the model lacks, each as it is read alone."""
    texts = [word for word in words if word not in line.model.vocabulary.ids]
    line.toolkit.scanner.read_ahead([[text] for text in texts], line.lang)
    return list(_unknown(line, (line.judge(text, None).ending for text in texts), share, is_rare))


def _unknown(
    line: PoemLine, endings: Iterable[Ending | None], share: float, is_rare: bool = False
) -> Iterator[ExtraWord]:
    known = line.model.vocabulary.ids
    for ending in filter(None, endings):
        for word in words_read(ending):
            if word.word not in known and len(word.word) > 1 and not word.word.isdigit():
                yield ExtraWord(word, rhyme_word(ending, word.end), share, is_rare)


def _dictionary_rhymes(line: PoemLine, listed: int) -> Iterable[str]:
    vocabulary, wanted = line.model.vocabulary, max(listed, _ENOUGH_RHYMES)
    if not line.rhyming or (lacking := wanted - len(line.rhyming.words(vocabulary))) <= 0:
        return ()
    dictionary = thesaurus.in_use(line.lang)
    scores = by_rhyme(dictionary, line.rhyming.sounds[-1])
    ids = np.flatnonzero(np.isfinite(scores))
    words = dictionary.words[ids].tolist()
    # Most of the others are found only in old lexicons.
    in_use = (ids < len(dictionary.vectors)) | np.array(
        [w in dictionary.glosses for w in words], bool
    )
    best = (words[at] for at in np.lexsort((-scores[ids], ~in_use)) if listed or in_use[at])
    return list(islice((word for word in best if word not in vocabulary.ids), lacking))
