"""Finding the table in a grid of cells, and what each of its columns means."""
