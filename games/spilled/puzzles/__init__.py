"""Solving, grading, generating and reading puzzles. Pure, like the engine that it builds on."""
