"""Results as words, pages and files."""
