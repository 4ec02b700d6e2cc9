"""The pure core: what a game is, what its log holds, and how a log becomes a state."""
