"""The panel that reads out the line at the caret."""
