"""Turn files and DataFrames into checked products. `loading` is the way in.

A row takes four forms. `sources` gives a Grid of raw rows, `tables` makes it a Table of named text
columns with a row for each pack, `packs` parses that into Packs, and `measurements` splits those
into Products. `cells` holds the parsers, and `checks` refuses what can be read but cannot be right.

Each decision is made in one module, whose docstring states its rule:

    where the table is      tables/locate.py
    which sheets are read   tables/sheets.py
    what a column means     tables/roles.py
    which rows are packs    tables/rows.py
    what a lot is           packs/lots.py

Where a rule does not settle the matter, the user is asked: see tables/doubts.py and
tables/suggestions.py.
"""
