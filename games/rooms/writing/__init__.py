"""The one write path: from a submitted action, or a new room, to a commit."""
