"""Persian's verbs, and the rules of its clause."""

from collections.abc import Iterator
from functools import cache

from poetstudio.compose.grammar.clauses import (
    ANY,
    DOUBT,
    END,
    FAULT,
    NONE,
    Clause,
    Grammar,
    Role,
    Tag,
    opened,
    subjects,
    with_verb,
    word_lists,
)
from poetstudio.compose.vocabulary import Vocabulary
from poetstudio.script.letters import ZWNJ

_ENDINGS = {"م": "1s", "ی": "2s", "یم": "1p", "ید": "2p", "ند": "3p"}
_TO_BE = {"ام": "1s", "ایم": "1p", "اید": "2p", "اند": "3p", "است": "3", "ست": "3"}
_PRONOUNS = {"من": "1s", "تو": "2s", "ما": "1p", "شما": "2p", "او": "3s"}
_OBJECTS = {"مرا": "1", "ترا": "2"}
_CASES = {"از": "از", "ز": "از", "در": "در", "اندر": "در", "بر": "بر", "با": "با"}
_ROLES: tuple[Role, ...] = ("and", "that", "if", "preposition", "object", "particle")


def grammar(vocabulary: Vocabulary) -> Grammar:
    lists = word_lists("fa")

    def tag(word: str) -> Tag:
        plain = word.replace(ZWNJ, "")
        if word in _PRONOUNS:
            return Tag("word", subjects(_PRONOUNS[word]))
        if role := next((role for role in _ROLES if word in lists[role]), None):
            return Tag(role, case=_CASES.get(word, ""), form="prefix" * (word == "نمی"))
        if word in _OBJECTS:
            return Tag("object", person=subjects(_OBJECTS[word]), form="whole")
        if word in lists["no verb"]:
            return Tag()
        if word in lists["modal"]:
            return Tag("verb", ANY, form="modal")
        if word in lists["to be"]:
            return Tag("verb", ANY, False)
        if plain in _verbs():
            return _verbs()[plain]
        for ending, person in _TO_BE.items():
            stem = plain.removesuffix(ending)
            if stem != plain and (known := _verbs().get(stem + "#")):
                return known._replace(role="verb", subjects=subjects(person))
            joined = ending in ("ست", "است", "اند") and len(stem) > 1 and stem in vocabulary.ids
            if plain == ending or (stem != plain and joined):
                return Tag("verb", subjects(person), False, form="be" if plain == ending else "")
        return _verbs().get(plain + "#", Tag())

    return Grammar(tag, _rules)


def is_verb(word: str) -> bool:
    verb = _verbs().get(word.replace(ZWNJ, ""))
    return verb is not None and word not in word_lists("fa")["no verb"]


def _rules(clause: Clause, tag: Tag) -> tuple[Clause, float]:
    last = clause.last
    if last.form == "prefix" and tag.role != "verb":
        return clause._replace(last=tag), FAULT
    if tag == END:
        return clause, 0
    if tag.role in ("and", "that", "if"):
        return opened(clause, tag)
    cost = FAULT * (last.role == "preposition" and tag.role not in ("word", "helper"))
    if tag.role == "verb":
        if last.role == "verb" and last.form == "modal":
            return clause._replace(last=tag), 0
        if last.role == "helper" and tag.form == "be":
            tag = tag._replace(takes_object=last.takes_object)
        clause, more = with_verb(clause, tag)
        return clause, cost + more
    if tag.role == "object":
        cost += DOUBT * clause.marked + FAULT * (last.role != "word" and not tag.form)
        offered = NONE if last.subjects and not tag.form else clause.subjects
        cost += FAULT * (not clause.governs)
        if last.subjects and "3" not in min(last.subjects):
            clause = clause._replace(barred=subjects(min(last.subjects)[0]))
        clause = clause._replace(marked=True, subjects=offered)
    elif tag.subjects and last.role in ("that", "if", "and"):  # or else it may follow an ezafe
        clause = clause._replace(subjects=tag.subjects)
    return clause._replace(last=tag, loose=clause.loose + clause.has_verb), cost


@cache
def _verbs() -> dict[str, Tag]:
    """Every form of the listed verbs, without half-spaces. A participle ends in #."""
    lists = word_lists("fa")
    return {
        form: Tag("helper" if form.endswith("#") else "verb", subjects(person), takes_object)
        for name, takes_object in (("intransitive", False), ("transitive", True))
        for stems in sorted(lists[name])
        for form, person in _forms(*stems.split("/"))
    } | {word: Tag("verb", subjects("2s")) for word in lists["command"]}


def _forms(past: str, present: str) -> Iterator[tuple[str, str]]:
    finite = [(past, "3"), *((past + ending, person) for ending, person in _ENDINGS.items())]
    if present:
        stem = present + "ی" * (present[-1] in "اآ")
        finite += [(stem + ending, person) for ending, person in (_ENDINGS | {"د": "3"}).items()]
        for command in {present, present.removesuffix("ی")}:
            yield from ((_prefixed(prefix, command), "2s") for prefix in "بم")
    for form, person in finite:
        yield from ((prefix + form, person) for prefix in ("", "می", "نمی"))
        yield from ((_prefixed(prefix, form), person) for prefix in "بن")
    yield from ((f"{form}ه#", "") for form in (past, _prefixed("ن", past)))


def _prefixed(prefix: str, form: str) -> str:
    return (
        f"{prefix}یا{form[1:]}"
        if form[0] == "آ"
        else prefix + form.replace("ا", "ی", form[0] == "ا")
    )
