"""The report, its short forms for the console and for notebooks, and the primer.

What is said of each question is in that question's folder. This package only gathers it.
"""
