"""Lucky Dip, a whole game in two small files: proof that a new game needs no edit to the platform."""
