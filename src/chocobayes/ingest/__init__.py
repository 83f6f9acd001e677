"""Files and DataFrames as tables of text cells, each with its file and line.

`files` leads. A source becomes a `grid` (text_files, workbooks, frames), `find_table` finds the
header in it, `shaping` leaves a row for each pack, and `columns` parses the cells.

What is guessed lies in four files: a column's role (fitting_cells), rows that are no packs
(summary_rows), cells written once (fill_down), and more packs in a row (further_weights).
"""
