import re

from games.dailies import dailies
from games.rules.catalogue import FIRST_GAMES, GAMES
from tests.support.ranked import make_daily


def test_the_first_games_are_offered_while_the_rest_are_dealt(db, client):
    for game in FIRST_GAMES:
        make_daily(game.id)
    page = client.get("/").text
    (today,) = re.findall(f'<section data-date="{dailies.today()}">.*?</section>', page, re.DOTALL)

    first = [game.id for game in FIRST_GAMES]
    assert re.findall(r'href="/([\w-]+)/daily/', today) == first
    assert first + re.findall(r'"([\w-]+)" data-dealing', today) == list(GAMES)
