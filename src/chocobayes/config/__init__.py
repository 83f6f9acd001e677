"""The settings: their keys, the units they may be given in, and the file that holds them."""
