"""Putting the corpus right: names, dates, and where poems begin and end. All can be undone."""
