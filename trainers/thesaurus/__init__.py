"""The trainer of the word finder's thesaurus, and its scores."""
