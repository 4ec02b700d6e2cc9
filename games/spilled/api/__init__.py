"""Spilled's own HTTP routes."""
