"""A scholar's questions. Each is answered by a table, whose numbers open their lines."""
