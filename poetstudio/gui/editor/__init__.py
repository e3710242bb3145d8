"""The page that the poet writes on, and the strips over it."""
