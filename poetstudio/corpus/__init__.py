"""The local SQLite file: drafts, and the corpus that scholars annotate."""
