"""The games: their rules and solvers, and the rounds, attempts and replays played on them."""

from games.released_names.importer import install

install()
