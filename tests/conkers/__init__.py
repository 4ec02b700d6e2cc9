"""Conkers: a stranger's game that uses every part of the browser's contract."""
