"""Teammates that the server plays. Each has a seat, sees its own view, and acts through the write path."""
