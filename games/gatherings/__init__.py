"""Many rooms under one code. It uses rooms, and names no game."""
