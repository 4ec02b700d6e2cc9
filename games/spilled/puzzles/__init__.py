"""Solving, grading and generating puzzles. Pure, like the engine that it builds on."""
