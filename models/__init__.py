"""Shipped weights, each with a card."""

from pathlib import Path

FOLDER = Path(__file__).parent
