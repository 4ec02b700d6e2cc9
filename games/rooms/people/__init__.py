"""Who the players are and what they say. None of it is in a log."""
