"""Telling this worker and the others, after a commit."""
