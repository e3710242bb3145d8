"""The panel of the poet's own poems, and the ways to revise and print the one that is open."""
