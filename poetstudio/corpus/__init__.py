"""The local SQLite file, and the corpus in it that scholars search and annotate."""
