"""From a grid of raw rows to a table with a role for each column and a row for each pack."""
