"""Every route that exists, by every method, as a stranger, another player and the owner."""

import re

import pytest
from django.core.cache import cache
from django.db import transaction
from rest_framework.test import APIClient

from leaderboards.live.feeds import FEED_HEADER, Feed
from solitaire_site.accounts.player_data import PLAYER_DATA
from tests.support.accounts import account
from tests.support.queries import rows_written
from tests.support.world import furnish, routes

METHODS = ("get", "post", "put", "patch", "delete")
#: These must refuse all but the owner, and these all three.
OWNERS = re.compile(r"[:<](attempt|league|token)>")
HOSTS = re.compile(r"^(admin/(?!login/|logout/)|api/v1/host/)")
#: Whoever has this link is meant to see what it leads to.
INVITATIONS = re.compile(r"[:<]invite>")
INLINE = re.compile(
    r"<script(?![^>]*\b(src=|type=\"application/json\"))|<style|<[^>]*\s(style|on[a-z]+)=[\"']"
)


def belongings_of(player):
    """With their leagues' members, whom only they may remove."""
    player.refresh_from_db()
    rows = [list(each.rows_of(player).values()) for each in PLAYER_DATA]
    members = set(player.owned_leagues.values_list("memberships__player"))
    return (player.name, player.password, player.is_banned, rows), members


def ask(client, method, route, world):
    """Gives the answer, and the owner's belongings if it wrote anything. Then all is put back."""
    cookies, address = client.cookies.output(header=""), world.address(route)
    form = "json" if route.startswith("api/") else "multipart"
    changes = rows_written()
    with transaction.atomic():
        if method == "get":
            response = client.get(address)
        else:
            response = getattr(client, method)(address, world.fields, format=form)
        response.said = response.getvalue().decode(errors="replace")
        if FEED_HEADER in response:
            response.said += Feed.from_header(response[FEED_HEADER]).snapshot().decode()
        wrote = rows_written() > changes
        after = belongings_of(world.owner.player) if wrote else None
        transaction.set_rollback(True)
    client.cookies.clear()
    for line in cookies.splitlines():
        client.cookies.load(line)
    cache.clear()
    return response, after


def is_refusal(response):
    return response.status_code in (401, 403, 404, 405) or "log" in response.get("Location", "")


def check_any_answer(response, route, world, where):
    assert response.status_code < 500 or response.json()["code"] == "pool_empty", where
    assert not [secret for secret in world.secret if secret in response.said], where
    assert "default-src 'self'" in response["Content-Security-Policy"], where
    assert "unsafe" not in response["Content-Security-Policy"], where
    if response.get("Content-Type", "").startswith("text/html"):
        assert not INLINE.search(response.said), where
    if route.startswith("api/") and response.status_code >= 400 and response.said:
        assert {"code", "detail"} <= set(response.json()), where
    if HOSTS.search(route):
        assert is_refusal(response), where


@pytest.mark.parametrize("who", ["a stranger", "another player"])
def test_others_learn_and_change_nothing_of_the_owners(db, who):
    world, client = furnish(), APIClient()
    if who == "another player":
        client = account("Mallory")
        client.force_login(client.player)
    own, members = belongings_of(world.owner.player)
    for route in routes():
        for method in METHODS:
            response, after = ask(client, method, route, world)
            where = f"{method} {route}: {response.status_code}"
            check_any_answer(response, route, world, where)
            assert after is None or (after[0] == own and after[1] >= members), where
            if OWNERS.search(route):
                # A form that has done nothing may just send its user back.
                assert is_refusal(response) or response.status_code == 302, where
            if not INVITATIONS.search(route):
                told = [each for each in world.private if each in response.said]
                assert not [each for each in told if each not in world.address(route)], where


def test_the_owner_reaches_all_that_is_theirs(db):
    world = furnish()
    world.owner.force_login(world.owner.player)
    for route in routes():
        answers = [ask(world.owner, method, route, world)[0] for method in METHODS]
        for method, response in zip(METHODS, answers, strict=True):
            check_any_answer(response, route, world, f"{method} {route}: {response.status_code}")
        if OWNERS.search(route):
            assert not all(map(is_refusal, answers)), route


def test_another_site_can_do_nothing_with_the_owners_cookie(db):
    world, browser = furnish(), APIClient(enforce_csrf_checks=True)
    browser.force_login(world.owner.player)
    browser.get("/")
    before = belongings_of(world.owner.player)
    for route in routes():
        for method in METHODS[1:]:
            assert ask(browser, method, route, world)[1] in (None, before), f"{method} {route}"
