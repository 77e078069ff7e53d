"""A little of everything, all belonging to one player, and every route that could reach it.

A route with a new kind of parameter needs a line in `furnish`. The route walk fails until then.
"""

import re
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver

from games.models import Attempt
from leaderboards.models import League
from leaderboards.standings.standings import tally_all
from solitaire_site.accounts.models import ApiToken
from tests.support.accounts import PASSWORD, account
from tests.support.races import stock_a_deal
from tests.support.ranked import Guest, make_daily

_PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


@dataclass
class World:
    owner: Guest
    #: A value for each parameter of a route, and for each field of a body.
    parameters: dict
    fields: dict
    #: What only the owner may be told, and what nobody may.
    private: list[str]
    secret: list[str]

    def address(self, route):
        filled = _PARAMETER.sub(lambda found: str(self.parameters[found[1] or found[2]]), route)
        return "/" + re.sub(r"\^|\$|\[.*\]\*", "", filled)


def furnish():
    won, unfinished = make_daily("tripeaks"), make_daily("three-demons")
    owner, friend = account("Ada"), Guest()

    def made(route, **body):
        return owner.post(f"/api/v1/{route}", body).json()

    replay = owner.play(won, ["draw", "undo", *won.line])["replay"]
    attempt = owner.play(unfinished, unfinished.line[:5])["id"]
    friend.play(won, won.line[:9])
    league = League.objects.get(public_id=made("leagues/", name="The Ridge Club")["id"])
    assert friend.post(f"/api/v1/invites/{league.invite}/").status_code < 300
    token = made("me/tokens/", label="Ada's robot", password=PASSWORD)["id"]
    stock_a_deal()
    race = made("races/", game=won.game)["id"]
    tally_all()

    parameters = {
        "game": unfinished.game,
        "date": unfinished.date,
        "attempt": attempt,
        "replay": replay,
        "race": race,
        "league": league.public_id,
        "invite": league.invite,
        "player": friend.player.pk,
        "token": token,
        "result": Attempt.objects.get(public_id=attempt).pk,
        "key": "no-such-key",
        # The admin's.
        "object_id": owner.player.pk,
        "content_type_id": 1,
        "app_label": "games",
        "url": "nowhere/",
    }
    fields = {
        "game": won.game,
        "deal": won.round.deal,
        "seq": 5,
        "moves": ["draw"],
        "name": "Grace",
        "label": "A label",
        "password": PASSWORD,
        "new_password": f"not {PASSWORD}",
        "is_banned": True,
        "removed": True,
    }
    private = [attempt, "Ada&#x27;s robot", "Ada's robot", league.name, league.invite]
    owner.player.refresh_from_db()
    secret = [
        *(unfinished.round.deal, owner.player.password, owner.player.recovery_digest),
        *ApiToken.objects.values_list("digest", flat=True),
    ]
    return World(owner, parameters, fields, private, secret)


def routes(resolver=None, prefix=""):
    for each in (resolver or get_resolver()).url_patterns:
        if isinstance(each, URLResolver):
            yield from routes(each, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)
