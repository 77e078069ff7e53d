"""Boards: the results of one round, in order."""
