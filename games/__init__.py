"""The game platform, and Spilled Mushrooms."""

from games import moved

moved.install()
