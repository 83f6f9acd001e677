"""Figures. Each function draws what it is given and returns a matplotlib figure."""
