"""Fonts, icons and the meter catalogues."""

from pathlib import Path

FOLDER = Path(__file__).parent
