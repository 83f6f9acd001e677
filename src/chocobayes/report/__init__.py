"""The report, and its short form for the console."""
