"""A player's history: the dailies that they have played, their statistics and their streaks."""
