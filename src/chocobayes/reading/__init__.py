"""Files as tables of text cells, each with its file and line."""
