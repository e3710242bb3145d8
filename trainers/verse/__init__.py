"""Language models of verse: the shipped ones, and the comparison of nine."""
