"""The archive: dailies that have closed."""
