"""Keeps every released Python name working after it has been moved or renamed.

table.toml lists the old and new names of all three packages. Our own code uses only the new ones.
"""
