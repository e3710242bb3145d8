"""Readings, meters, the scanner and rhyme."""
