"""The qafia and radif of a group of lines, and a poem's form."""
