"""Repairs of a line that does not scan or rhyme. The scanner has the last word on each."""
