"""Raw files to a table of packs."""
