"""The ways to play the Festival, as the platform sees them."""
