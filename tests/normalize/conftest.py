import pytest

from poetstudio.normalize.normalizer import Normalizer


@pytest.fixture(scope="session")
def normalizer():
    return Normalizer()
