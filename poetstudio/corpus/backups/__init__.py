"""Backing up and restoring, and what a written file may replace."""
