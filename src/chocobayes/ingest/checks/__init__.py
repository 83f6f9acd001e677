"""Checks for packs that can be read but cannot be right, and for settings that match nothing."""
