"""Asking a large language model that the user brings. The scanner judges all that it says."""
