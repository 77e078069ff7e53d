"""A session is read with its player, and is trusted no further than Django would trust it."""

import pytest
from django.utils import timezone

from solitaire_site.accounts.guests import create_guest
from solitaire_site.accounts.models import Player, Session


@pytest.fixture
def player(db, client):
    guest = create_guest()
    client.force_login(guest)
    assert client.get("/api/v1/me/").json()["player"]["id"] == guest.pk
    return guest


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda: Player.objects.update(password="another"), id="new password"),
        pytest.param(lambda: Player.objects.update(is_active=False), id="deleted"),
        pytest.param(lambda: Session.objects.update(expire_date=timezone.now()), id="expired"),
        pytest.param(lambda: Session.objects.update(session_data="forged"), id="forged"),
    ],
)
def test_a_session_that_no_longer_proves_its_player_is_a_strangers(client, player, change):
    change()
    assert client.get("/api/v1/me/").status_code == 401


def test_the_signed_data_says_whose_a_session_is_and_not_the_column_beside_it(client, player):
    twin = create_guest()
    Player.objects.filter(pk=twin.pk).update(password=player.password)
    Session.objects.update(player=twin)
    assert client.get("/api/v1/me/").json()["player"]["id"] == player.pk
