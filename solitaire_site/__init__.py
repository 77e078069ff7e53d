"""The site that puts the games and their boards together."""

# Importing it makes this package's released names importable too.
import games  # noqa: F401
