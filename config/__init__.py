"""Settings, routes and the command line. It names no game."""

from games import moved

moved.install()
