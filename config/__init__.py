"""Settings, routes and the command line. It names no game."""
