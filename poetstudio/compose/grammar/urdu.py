"""Urdu's verbs and genders, and the rules of its clause."""

import numpy as np

from poetstudio.compose.grammar.clauses import (
    ANY,
    DOUBT,
    END,
    FAULT,
    NONE,
    Clause,
    Grammar,
    Role,
    Subjects,
    Tag,
    opened,
    subjects,
    with_verb,
    word_lists,
)
from poetstudio.compose.model import VerseModel

_HE, _THEY, _SHE = subjects("sm"), subjects("pm"), subjects("f")
_AUXILIARIES = {
    "ہے": subjects("3s"), "ہیں": subjects("3p", "1p"), "ہوں": subjects("1s"), "تھا": _HE,
    "تھے": _THEY, "تھی": subjects("sf"), "تھیں": subjects("pf"),
}  # fmt: skip
_FUTURE = {"گا": _HE, "گے": _THEY, "گی": _SHE}
_PRONOUNS = {
    "ہم": subjects("1pm"),
    "تم": subjects("2p"),
    "وہ": subjects("3"),
    "کون": subjects("3"),
    "کوئی": subjects("3s"),
}
_I = Tag("word", subjects("1s"), form="pronoun")
_OBLIQUE = {"مجھ": "1", "مجھے": "1", "ہمیں": "1", "تجھ": "2", "تجھے": "2", "تمہیں": "2"}
_CASES = {"کو": "کو", "سے": "سے", "پر": "پر", "پہ": "پر", "تک": "تک"}
_GENITIVES = {"ا": subjects("m"), "ی": _SHE, "ے": subjects("m")}
_SUBJUNCTIVE = subjects("3s")
_ENDINGS = [
    ("تا", "habit", _HE), ("تے", "habit", _THEY), ("تی", "habit", _SHE), ("نا", "infinitive", ANY),
    ("نے", "infinitive", ANY), ("نی", "infinitive", ANY), ("یا", "past", _HE), ("ا", "past", _HE),
    ("ئی", "past", _SHE), ("ی", "past", _SHE), ("ئے", "past", _THEY | _SUBJUNCTIVE),
    ("یے", "wish", ANY), ("ے", "past", _THEY | _SUBJUNCTIVE), ("ئیں", "wish", subjects("1p", "3p")),
    ("یں", "wish", subjects("1p", "3p")), ("ؤں", "wish", subjects("1s")),
    ("وں", "wish", subjects("1s")), ("ؤ", "wish", subjects("2p")), ("و", "wish", subjects("2p")),
]  # fmt: skip
_IRREGULAR = {
    "گیا": "جایا", "گئی": "جائی", "گئے": "جائے", "گئیں": "جائیں", "دیا": "کرا", "دی": "کری",
    "دیے": "کرے", "دئیے": "کرے", "لیا": "کرا", "لی": "کری", "کیے": "کرے", "دیں": "کریں",
    "لیں": "کریں", "دوں": "کروں", "لوں": "کروں", "لو": "کرو", "ہوا": "جایا",
}  # fmt: skip
_ROLES: tuple[Role, ...] = ("and", "that", "if", "postposition", "object", "particle")
_FORMS = 4  # that the texts must have of a verb
_NOUN, _SURE = 0.4, 4.0  # how much likelier a noun is after a genitive, and after its own


def grammar(model: VerseModel) -> Grammar:
    lists, ids = word_lists("ur"), model.vocabulary.ids
    genders = _genders(model)

    def is_stem(stem: str) -> bool:
        forms = sum(stem + ending in ids for ending in ("نا", "نے", "تا", "تے", "تی"))
        return forms >= _FORMS and (len(stem) > 1 or stem == "آ")

    def as_verb(word: str) -> Tag | None:
        for ending, form, agreeing in _ENDINGS:
            stem = word.removesuffix(ending)
            if stem != word and is_stem(stem):
                role: Role = "helper" if form == "infinitive" else "verb"
                return Tag(role, agreeing, stem not in lists["intransitive"], form=form)
        return None

    def tag(word: str) -> Tag:
        if word == "میں":
            return Tag("postposition", form="or I")
        if word in _OBLIQUE:
            is_whole, person = not word.endswith("ھ"), subjects(_OBLIQUE[word])
            return Tag("particle", person=person, case="کو") if is_whole else Tag(person=person)
        if word == "نہیں":
            return Tag("particle", form="is not")
        if word in _PRONOUNS:
            return Tag("word", _PRONOUNS[word], form="pronoun")
        if word in _AUXILIARIES:
            return Tag("verb", _AUXILIARIES[word], False, form="be")
        if word in _FUTURE:
            return Tag("verb", _FUTURE[word], form="future")
        if word in lists["genitive"]:
            role: Role = "postposition" if len(word) == len("کا") else "particle"
            form = "done" if word == "کے" else "genitive"
            return Tag(role, _GENITIVES[word[-1]], is_direct=word[-1] == "ا", form=form)
        if listed := next((role for role in _ROLES if word in lists[role]), None):
            return Tag(listed, case=_CASES.get(word, ""))
        if word == "کر":
            return Tag("helper", ANY, form="done")
        if word in lists["stem"]:
            return Tag("helper", ANY, word not in lists["intransitive"], form="stem")
        if word not in lists["no verb"] and (verb := as_verb(_IRREGULAR.get(word, word))):
            return verb
        gender = genders.get(word, NONE)
        if word not in lists["no verb"] and is_stem(word):
            return Tag("helper", ANY, word not in lists["intransitive"], form="stem")
        return Tag("word", gender)

    return Grammar(tag, _rules)


def _genders(model: VerseModel) -> dict[str, Subjects]:
    """The nouns, as the model shows them by what it expects after کا and after کی."""
    vocabulary = model.vocabulary
    after = [
        np.mean([model.begin([], (owner, genitive)).chances[0] for owner in ("اس", "دل", "شہر")], 0)
        for genitive in ("کا", "کی")
    ]
    genders = {}
    for own, other, gender in zip(after, after[::-1], "mf", strict=True):
        nouns = vocabulary.words[(own > _NOUN * vocabulary.shares) & (own > _SURE * other)]
        for noun in nouns.tolist():
            number = "p" if noun.endswith(("یں", "یاں")) else "s"
            either = gender == "m" and noun[-1] not in "اہ"
            genders[noun] = subjects(f"3{gender}" if either else f"3{number}{gender}")
    return genders


def _rules(clause: Clause, tag: Tag) -> tuple[Clause, float]:
    owns = tag.role == "word" or tag.form in ("infinitive", "stem")
    # Poets do part a genitive from its noun, but the model then forgets the noun.
    cost = DOUBT * (clause.last.form == "genitive" and not owns)
    clause, more = (_in_group if tag.role in ("verb", "helper") else _outside_group)(clause, tag)
    return clause, cost + more


def _outside_group(clause: Clause, tag: Tag) -> tuple[Clause, float]:
    last, cost = clause.last, 0.0
    if clause.verb:
        clause, cost = _after_group(clause, tag)
    if tag == END or tag.role in ("and", "that", "if"):
        if last.form == "is not" and not clause.has_verb:
            clause, cost = with_verb(clause, Tag("verb", ANY, False, form="be"))
        cost += _of_subjects(clause) if clause.has_verb else 0
        clause, more = (clause, 0) if tag == END else opened(clause, tag)
        return clause, cost + more
    follows_noun = last.role in ("word", "helper") or last.form == "habit"
    if tag.form == "or I" and not follows_noun:
        tag = _I
    if tag.role in ("postposition", "object"):
        cost += FAULT * (last.role == "object" or (clause.is_direct and last.role == "word"))
        cost += DOUBT * (not follows_noun and last.role != "postposition" and tag.form != "done")
        cost += 2 * FAULT * (tag.role == "object" and not clause.governs)
        if last.role == "word":  # so that is no subject
            offered = NONE if clause.subjects == last.subjects else clause.subjects
            clause = clause._replace(subjects=offered, phrases=max(clause.phrases - 1, 0))
    elif tag.role == "word":
        clause, more = _with_noun(clause, tag)
        cost += more
    marked, loose = clause.marked or tag.role == "object", clause.loose + clause.has_verb
    is_direct = tag.is_direct or (last.is_direct and tag.role == "word" and not tag.form)
    return clause._replace(last=tag, marked=marked, loose=loose, is_direct=is_direct), cost


def _with_noun(clause: Clause, tag: Tag) -> tuple[Clause, float]:
    """A word of no known gender is taken for an adjective, which the next word goes on from."""
    last, offered, cost = clause.last, clause.subjects, 0.0
    if last.form in ("genitive", "done") and tag.subjects and tag.form != "pronoun":
        cost = FAULT * last.subjects.isdisjoint(tag.subjects)
    if tag.subjects and (not offered or tag.form == "pronoun"):
        offered = tag.subjects
    goes_on = last.role == "word" and not (last.subjects and tag.subjects) and not tag.form
    goes_on = goes_on and last.form != "pronoun"
    return clause._replace(subjects=offered, phrases=clause.phrases + (not goes_on)), cost


def _of_subjects(clause: Clause) -> float:
    """At the end of a clause: a verb has room for two bare nouns, and one may come after it."""
    disagrees = bool(clause.subjects) and clause.subjects.isdisjoint(clause.agreeing)
    crowded = max(clause.phrases - 1 - (not clause.loose), 0)
    return (
        FAULT * disagrees
        + DOUBT * crowded
        + DOUBT * (clause.last.form == "be" and not clause.phrases)
    )


def _in_group(clause: Clause, tag: Tag) -> tuple[Clause, float]:
    """Verbs that follow each other count as one, and must agree."""
    group, before = clause.verb, clause.last.form
    if group is None:
        if tag.form == "habit" and before == "is not":
            tag = tag._replace(takes_object=False, form="denied")
        return clause._replace(last=tag, verb=tag), FAULT * (tag.form == "future")
    cost = FAULT * (before in ("be", "future") or (before == "wish" and tag.form != "future"))
    if tag.form == "future":
        return clause._replace(last=tag, verb=tag._replace(takes_object=False)), cost
    agreeing = group.subjects & tag.subjects
    if before == "past" and tag.form == "be":
        agreeing -= subjects("3s") if group.subjects > _THEY else NONE
    cost += FAULT * (not agreeing) + DOUBT * (before in ("past", "habit") and tag.form == "stem")
    if tag.form == "be":
        tag = tag._replace(takes_object=before == "past" and group.takes_object)
    whole = tag._replace(
        subjects=agreeing or ANY, takes_object=tag.takes_object and tag.form != "habit"
    )
    return clause._replace(last=tag, verb=whole), cost


def _after_group(clause: Clause, tag: Tag) -> tuple[Clause, float]:
    verb = clause.verb
    assert verb
    if verb.role == "helper" and not (tag == END and verb.form == "stem"):
        return clause._replace(verb=None), 0
    if verb.role == "helper":  # a command
        verb = verb._replace(subjects=subjects("2s"))
    if verb.form in ("habit", "wish"):
        verb = verb._replace(takes_object=False)
    clause, cost = with_verb(clause, verb)
    return clause, cost + DOUBT * (verb.form == "habit")  # it lacks its auxiliary
