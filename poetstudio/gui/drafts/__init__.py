"""The draft that is open, and the ways to its file, its versions and other drafts."""
