"""Moderation: the host's pages and routes for players, results and dailies."""
