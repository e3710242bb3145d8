"""Training and scoring the scanner's network, in both languages."""
