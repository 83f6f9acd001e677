"""The project folder: its layout, what changed in it, and the processes that fill it."""
