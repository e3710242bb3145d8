"""Poet Studio: vowels, syllables, meter and rhyme for Persian and Urdu verse."""
