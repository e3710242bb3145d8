import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from verse import HAFEZ, SAADI

from poetstudio.notebook import drafts as drafts_module
from poetstudio.notebook import versions
from poetstudio.notebook.drafts import Drafts
from poetstudio.notebook.library import Library

POEM = "\n".join(HAFEZ)


class Writer:
    def __init__(self, db):
        self.now = datetime(2024, 1, 1, tzinfo=UTC)
        self.drafts = Drafts(db)

    def write(self, text, seconds=0.5):
        self.now += timedelta(seconds=seconds)
        (draft,) = self.drafts.recent() or [self.drafts.create()]
        self.draft = self.drafts.save(replace(draft, text=text))

    def type(self, text):
        for end in range(3, len(text) + 3, 3):
            self.write(text[:end])

    @property
    def kept(self):
        own = self.drafts.versions(self.draft)
        return [own.read(version)[0] for version in own.listed()]


@pytest.fixture
def writer(db, monkeypatch):
    class Clock(datetime):
        @classmethod
        def now(cls, _):
            return writer.now

    writer = Writer(db)
    for module in (versions, drafts_module):
        monkeypatch.setattr(module, "datetime", Clock)
    return writer


def test_typing_makes_few_versions(writer):
    writer.type(POEM)
    assert 1 <= len(writer.kept) <= 2


@pytest.mark.parametrize("after", ["", "د", "\n".join(SAADI * 2), "\n".join(HAFEZ[2:])])
def test_the_text_before_a_large_deletion_outlasts_any_thinning(writer, after):
    writer.type(POEM)
    writer.write(after)
    for day in range(100):
        writer.write(after + "ن" * day, seconds=86_400)
    assert POEM in writer.kept


def test_small_deletions_add_up_wherever_they_are(writer):
    chance = random.Random(1)
    writer.type(text := POEM)
    while text:
        at = chance.randrange(len(text))
        writer.write(text := text[:at] + text[at + chance.randint(1, 6) :])
    writer.type("\n".join(SAADI))
    assert POEM in writer.kept


def test_versions_thin_out_with_age(writer):
    for step in range(400):
        writer.write(POEM + "ن" * step, seconds=6 * 3600)
    ages = [
        writer.now - version.written for version in writer.drafts.versions(writer.draft).listed()
    ]
    assert sum(age <= timedelta(days=1) for age in ages) == 4
    assert 29 <= sum(timedelta(days=1) < age <= timedelta(days=30) for age in ages) <= 30
    assert 2 <= sum(age > timedelta(days=30) for age in ages) <= 4


def test_past_the_limit_the_largest_deletion_stays(writer, monkeypatch):
    monkeypatch.setattr(versions, "MOST_KEPT", 3000)
    writer.write(whole := POEM * 6)
    for _ in range(30):
        writer.write(POEM)
        writer.write(POEM[100:])
    assert whole in writer.kept
    assert sum(map(len, writer.kept[1:])) <= 3000


def test_a_deleted_draft_takes_its_versions_along(writer, db):
    writer.write(POEM)
    writer.write("د")
    Library(db).put_in_bin([writer.draft.id])
    assert db["draft_versions"].count == 1
    Library(db).delete_for_good([writer.draft.id])
    assert db["draft_versions"].count == 0


def test_in_a_long_draft_a_replacement_is_a_large_deletion_and_scattered_typing_is_not(writer):
    divan, other = ("\n".join(f"{n} {poem[n % 6]}" for n in range(3000)) for poem in (HAFEZ, SAADI))
    for text in (divan, f"آه {divan} آه", other * 2):
        writer.write(text, seconds=3600)
    assert writer.drafts.versions(writer.draft).listed()[0].lost
    writer.write(f"آه {other * 2} آه", seconds=3600)
    assert not writer.drafts.versions(writer.draft).listed()[0].lost
