"""Spilled Mushrooms: a pure engine and solver, and the Django app that feeds them content."""
