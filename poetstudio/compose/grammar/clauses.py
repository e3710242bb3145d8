"""What both languages ask of a line: each clause has one verb, which agrees with its subject."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from poetstudio.compose.tables import table
from poetstudio.script.letters import Lang

Role = Literal[
    "word",  # any that has no other role
    "verb",
    "helper",  # it goes on with a verb, but cannot make a sentence alone
    "and",
    "that",  # it opens a clause
    "if",  # it opens a clause that needs another
    "preposition",
    "postposition",
    "object",  # را and نے, which need a verb that takes an object
    "particle",
]
# The subjects that a word can be or go with: each is a person, a number and, in Urdu, a gender.
Subjects = frozenset[str]

ANY: Subjects = frozenset(p + n + g for p in "123" for n in "sp" for g in "mf")
NONE: Subjects = frozenset()

# Costs, in log chance.
FAULT, DOUBT, SLIGHT = 7.0, 3.5, 1.0
_EZAFES = ("\u0654", "ۂ", "ۀ")
_INVERTED = 1.3  # for each word after the verb: the model is least sure of such orders
_CACHED = 100_000


class Tag(NamedTuple):
    role: Role = "word"
    subjects: Subjects = NONE  # none for a word that is not known to be a noun or pronoun
    takes_object: bool = True
    has_ezafe: bool = False  # in its spelling
    person: Subjects = NONE  # of مرا or مجھے: those for whom the word would be خود
    case: str = ""  # a preposition or postposition that a clause seldom has twice
    is_direct: bool = False  # کا and مرا, which would be کے and مرے before a postposition
    form: str = ""  # what else the language's own rules need to know


class Clause(NamedTuple):
    """The state of a line after some of its words."""

    last: Tag = Tag("that")
    verbs: int = 0  # in the whole line
    has_verb: bool = False
    owes: bool = False  # a main clause
    marked: bool = False  # by را or نے
    subjects: Subjects = NONE  # that its words so far offer to a verb
    verb: Tag | None = None  # the group of verbs that is being read, as one
    phrases: int = 0  # of nouns, that no postposition governs
    agreeing: Subjects = ANY  # the subjects that its verb allows, if it had none before it
    governs: bool = True  # false once it has a verb that takes no object
    loose: int = 0  # words since the verb
    barred: Subjects = NONE  # by a pronoun that is not the subject: we do not see us, but ourselves
    is_direct: bool = False  # whether the phrase that is being read began with کا or مرا
    cases: frozenset[str] = frozenset()  # its prepositions and postpositions


Rules = Callable[[Clause, Tag], tuple[Clause, float]]
END = Tag("particle", form="end")


class Grammar:
    """Reads a line word by word, and says what each word costs."""

    def __init__(self, tag: Callable[[str], Tag], rules: Rules) -> None:
        def tagged(word: str) -> Tag:
            return Tag(has_ezafe=True) if word.endswith(_EZAFES) else tag(word)

        def ruled(clause: Clause, tag: Tag) -> tuple[Clause, float]:
            after, cost = rules(clause, tag)
            joins = tag.role in ("word", "helper") or tag.form == "genitive"
            cost += _INVERTED * (after.loose > clause.loose)
            if tag.person:
                cost += FAULT * (after.agreeing <= tag.person)
                after = after._replace(barred=after.barred | tag.person)
            if tag.case:
                cost += DOUBT * (tag.case in after.cases)
                after = after._replace(cases=after.cases | {tag.case})
            return after, cost + FAULT * (clause.last.has_ezafe and not joins)

        self.outlook = lru_cache(_CACHED)(self._outlook)
        self.tag, self._rules = lru_cache(_CACHED)(tagged), lru_cache(_CACHED)(ruled)

    def after(self, clause: Clause, words: Iterable[str]) -> tuple[Clause, float]:
        total = 0.0
        for word in words:
            clause, cost = self._rules(clause, self.tag(word))
            total += cost
        return clause, total

    def ending(self, clause: Clause, words: Iterable[str] = ()) -> float:
        """The cost of these words, and of the line's ending after them."""
        clause, cost = self.after(clause, words)
        dangles = clause.last.role in ("and", "that", "if", "preposition")
        clause, closing = self._rules(clause, END)
        cost += closing + FAULT * (dangles + (not clause.verbs)) + DOUBT * clause.owes
        return cost + FAULT * (not clause.has_verb)

    def _outlook(self, clause: Clause, radif: Iterable[str]) -> float:
        """What the ending would cost after one word more, be that a verb or not."""
        steps = (self._rules(clause, tag) for tag in (Tag(), Tag("verb", ANY)))
        return min(cost + self.ending(after, radif) for after, cost in steps)


def opened(clause: Clause, tag: Tag) -> tuple[Clause, float]:
    """After a conjunction."""
    twice = clause.last.role in ("and", "preposition") and tag.role != "if"
    if tag.role == "if":
        return Clause(tag, clause.verbs, owes=not clause.verbs), FAULT * clause.owes
    if clause.has_verb and (tag.role == "that" or not clause.loose):
        return Clause(tag, clause.verbs, owes=clause.owes), FAULT * twice
    if tag.role == "that":  # a relative clause, within one that has no verb yet
        return Clause(tag, clause.verbs, owes=clause.last != Clause().last), FAULT * twice
    return clause._replace(last=tag, subjects=NONE), FAULT * twice


def with_verb(clause: Clause, verb: Tag) -> tuple[Clause, float]:
    """A second verb begins another clause, which is doubtful unless one is owed."""
    cost = SLIGHT * clause.verbs**2
    if clause.has_verb and not clause.owes:
        cost += DOUBT if clause.loose else FAULT
    if clause.subjects and clause.subjects.isdisjoint(verb.subjects):
        cost += FAULT
    if verb.subjects <= clause.barred:
        cost += FAULT
    if clause.marked and not verb.takes_object:
        cost += FAULT
    owes = clause.owes and not clause.verbs
    agreeing = ANY if clause.subjects else verb.subjects
    after = Clause(verb, clause.verbs + 1, True, owes, phrases=clause.phrases, agreeing=agreeing)
    return after._replace(governs=verb.takes_object), cost


@cache
def subjects(*marks: str) -> Subjects:
    """Those that have all the signs of one of the marks: `1p` is we, and `f` any feminine."""
    return frozenset(each for each in ANY if any(set(mark) <= set(each) for mark in marks))


@cache
def word_lists(lang: Lang) -> dict[str, frozenset[str]]:
    """By their names. They are model-written."""
    return {row["list"]: frozenset(row["words"].split()) for row in table("grammar", lang)}
