"""Results and competition: boards, standings, history, leagues, challenges and races."""

# Importing it makes this package's released names importable too.
import games  # noqa: F401
