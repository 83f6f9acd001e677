"""From a table of text to packs with their weights, products and lots."""
