"""Comparing a witness with a base text: first poems, then lines in any order, then words."""
