"""The normalization pane."""
