"""A table of cells as checked products, with their lots and other columns.

`loading` leads. `from_table` gives each table's `packs`, `checks` sorts them into products and
refuses what cannot be right, and `measurements` and `overview` hold what later stages need.
"""
