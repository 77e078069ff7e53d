"""The template filter that warns when a solver could be used on a game's daily."""

from django import template

from games.rules.game import Game
from games.rules.moves import STOCK

register = template.Library()


@register.filter
def open_to_solvers(game: Game) -> str:
    """A warning if the daily starts with no card face down outside its stock, or else nothing."""
    rules = game.standard
    start = rules.start()
    hidden = set(range(len(rules.pack))) - set(rules.face_up(start))
    if not hidden <= set(start.piles.get(STOCK, b"")):
        return ""
    what = "only its stock" if hidden else "no cards"
    return f"{game.name} hides {what}, so a solver can be used on it."
