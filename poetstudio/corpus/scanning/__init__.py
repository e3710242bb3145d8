"""Scanning the corpus's poems, and keeping the results."""
