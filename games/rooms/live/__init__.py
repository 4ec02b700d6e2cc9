"""Delivery to sockets. Any message may be lost: sockets are always brought up to date from the log."""
