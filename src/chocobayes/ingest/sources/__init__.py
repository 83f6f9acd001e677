"""Files, workbooks, downloads and DataFrames, each turned into a grid of text cells."""
