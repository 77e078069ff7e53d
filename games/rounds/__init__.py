"""Rounds: secret deals that can be played between two moments, each of some kind."""
