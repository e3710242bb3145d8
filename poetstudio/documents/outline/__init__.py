"""How typed text is laid out: which lines are verse, and where poems begin."""
