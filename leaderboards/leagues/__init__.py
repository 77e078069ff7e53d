"""Leagues: private groups with their own boards and standings."""
