"""The game platform, and Spilled Mushrooms."""
