"""Committed events on their way to this process's sockets."""
