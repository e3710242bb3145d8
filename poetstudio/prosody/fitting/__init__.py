"""From a line's readings to its meter, its verdict, and the reasons for it."""
