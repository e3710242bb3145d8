"""Continuing and mending verse: language models, decoded under meter and rhyme."""
