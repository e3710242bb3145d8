"""Starting the trainers, and following their runs."""
