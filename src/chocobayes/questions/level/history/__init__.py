"""What happened to a product over time: slips, jumps, changes and odd batches."""
