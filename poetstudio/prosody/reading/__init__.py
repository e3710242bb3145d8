"""From a line's letters to the ways in which it can be said."""
