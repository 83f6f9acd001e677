"""Answers as words, tables, figures and pages."""
