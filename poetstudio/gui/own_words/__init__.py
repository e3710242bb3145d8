"""Choosing how a word is read: in one place, or always."""
