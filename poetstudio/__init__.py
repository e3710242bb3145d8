"""Poet Studio: vowels, syllables, meter and rhyme for Persian and Urdu verse.

    from poetstudio import Scanner, read_poems

    scanner = Scanner()
    for poem in read_poems(Path("divan.txt")):
        print(scanner.scan_poem(poem.hemistichs).meter)

`Composer` continues and mends verse, `Normalizer` writes text as it is spoken, and `Corpus` stores
and searches poems. Bad input raises `InputError`. Each is loaded when it is first used.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from poetstudio.compose.composer import Composer
    from poetstudio.corpus.corpus import Corpus
    from poetstudio.documents.read import read_poems
    from poetstudio.errors import InputError
    from poetstudio.normalize.normalizer import Normalizer
    from poetstudio.prosody.scanner import Scanner

__all__ = ["Composer", "Corpus", "InputError", "Normalizer", "Scanner", "read_poems"]

_MODULES = {
    "Composer": "compose.composer",
    "Corpus": "corpus.corpus",
    "InputError": "errors",
    "Normalizer": "normalize.normalizer",
    "Scanner": "prosody.scanner",
    "read_poems": "documents.read",
}

# ONNX Runtime would send Microsoft usage events and a device's id. It reads this as it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'poetstudio' has no attribute {name!r}")
    return getattr(import_module(f"poetstudio.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
