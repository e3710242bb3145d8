import pytest
from edition_support import COPY, divan, write_witness

from poetstudio.documents.poem import Witness


@pytest.fixture
def corpus(tmp_path):
    with divan(tmp_path / "divan.db") as opened:
        yield opened


@pytest.fixture
def collated(corpus, tmp_path):
    witness = Witness("ب", "ایاصوفیه ۳۹۴۵", "۸۱۳ ق")
    corpus.collate(write_witness(tmp_path / "b.txt", COPY), witness, "Omid")
    return corpus
