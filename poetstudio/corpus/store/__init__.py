"""The file, and reading poems from it with the annotations that hold."""
