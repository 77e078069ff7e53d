"""Replays: ended games to watch, share, download and review."""
