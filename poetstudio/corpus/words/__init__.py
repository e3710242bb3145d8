"""The index of every word in its place, and of each poem's rhyme. It needs no scansion."""
