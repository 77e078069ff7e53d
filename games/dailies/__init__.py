"""Dailies: one round of each game for each calendar date."""
