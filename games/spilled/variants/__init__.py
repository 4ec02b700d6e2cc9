"""The ways to play Spilled Mushrooms, as the platform sees them."""
