"""The word finder's panel, and what pointing at a word shows."""
