"""A table of cells as checked products, with their lots and other columns."""
