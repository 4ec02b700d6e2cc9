"""Who may read a room, and what they are shown of it."""
