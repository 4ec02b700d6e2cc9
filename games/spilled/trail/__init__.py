"""Games that begin in mid-week: the trail's lessons and the endgame run's positions."""
