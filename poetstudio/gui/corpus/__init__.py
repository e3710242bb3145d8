"""The corpus in the window. Only its menu is loaded until one of its items is used."""
