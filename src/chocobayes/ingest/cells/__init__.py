"""Parsers for a single cell: a heading, a number, a date or a time."""
