"""Training and scoring the scanner's reader, in both languages."""
