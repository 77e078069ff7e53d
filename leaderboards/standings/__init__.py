"""Standings: each player's points over a week, a month or all time."""
