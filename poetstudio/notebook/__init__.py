"""The poet's own poems: drafts, their versions, and the text that is being edited."""
