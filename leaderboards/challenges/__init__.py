"""Challenges: a shared deal, and the friendly board of those who have played it."""
