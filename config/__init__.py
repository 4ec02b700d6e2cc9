"""Settings, routes and the command line: the only package that lists the games."""

from games import moved

moved.install()
