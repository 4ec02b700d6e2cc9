"""Mushroom Festival: a shared table where everyone forages and feeds guests at once."""
