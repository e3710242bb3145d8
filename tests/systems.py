"""Marks for tests that need what only some systems have."""

import os

import pytest

posix_only = pytest.mark.skipif(
    os.name == "nt", reason="Windows has no file modes, and lets only an administrator make links."
)
