"""The words that a person wants read in one way everywhere."""
