"""The converters that routes use for a game, an id and a number."""

import re

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter

from games.rules.catalogue import GAMES


class GameConverter(StringConverter):
    """Matches only real games, so that pages at /GAME/ never shadow the site's other pages."""

    regex = "|".join(map(re.escape, GAMES))


class IdConverter(StringConverter):
    regex = "[A-Za-z0-9]{1,64}"


class NumberConverter(IntConverter):
    """Matches a number that fits a database's integer, which Django's `int` need not."""

    regex = "[0-9]{1,18}"


def register() -> None:
    register_converter(GameConverter, "game")
    register_converter(IdConverter, "id")
    register_converter(NumberConverter, "number")
