"""A critical edition in the corpus: the register of witnesses, collating, and taking readings."""
