"""Setting poems on pages as a divan has them, and writing those pages as PDF or Word."""
