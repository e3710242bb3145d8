"""Poems as documents: reading them from any text or file, editions, and typesetting."""
