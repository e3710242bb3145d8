"""Showing pages before they are printed, and drawing them on paper or in a picture."""
