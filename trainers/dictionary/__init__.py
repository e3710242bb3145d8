"""Building the pronouncing dictionaries."""
