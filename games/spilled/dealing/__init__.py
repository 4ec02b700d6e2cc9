"""Where a new room's puzzle comes from, and the server's way to the solver."""
