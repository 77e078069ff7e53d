import pytest
from django.test import Client

from solitaire_site.accounts import guests, naming
from tests.support.accounts import PASSWORD, account, names_on
from tests.support.ranked import Guest, make_daily, refusal

pytestmark = pytest.mark.django_db


def rename(client, name):
    return client.post("/api/v1/me/name/", {"name": name})


def logs_in(name):
    body = {"name": name, "password": PASSWORD}
    return Client().post("/api/v1/logins/", body, "application/json").status_code == 200


@pytest.mark.parametrize(
    "name", ["Zoë", "山田 太郎", "ليلى", "👨\u200d👩\u200d👧\u200d👦" * 24, "<i>x</i>", "ﬁⅨ"]
)
def test_an_accepted_name_posts_a_result_and_survives_everywhere(name, client):
    daily, player = make_daily(), account(name)
    player.play(daily, daily.line)
    client.force_login(player.player)
    assert names_on(daily) == [name]
    assert client.get("/account/export/").json()["player"]["name"] == name
    assert (
        f"<bdi>{name.replace('<', '&lt;').replace('>', '&gt;')}</bdi>" in client.get("/you/").text
    )
    assert logs_in(name)


@pytest.mark.parametrize("look_alike", ["paul", "PauI", "Рaul", "P a u l"])
def test_a_look_alike_is_refused_to_all_but_its_owner(look_alike):
    paul = account("Paul")
    assert refusal(rename(Guest(), look_alike)) == (409, "name_taken")
    assert rename(paul, look_alike).json()["player"]["name"] == look_alike


def test_a_guests_made_up_name_is_guarded_too():
    assert refusal(rename(Guest(), Guest().player.name.upper())) == (409, "name_taken")


def test_nobody_can_pose_as_a_deleted_player():
    assert refusal(rename(Guest(), "former player 7")) == (400, "bad_name")


def test_an_account_logs_in_by_its_first_and_latest_names_and_frees_the_rest():
    ada = account("Ada")
    for letter in "BCDEFG":
        rename(ada, f"Ada {letter}")
    assert [name for name in ("Ada", "Ada B", "Ada C", "Ada G") if not logs_in(name)] == ["Ada B"]
    assert [rename(Guest(), name).status_code for name in ("Ada", "Ada B")] == [409, 200]
    assert rename(ada, "Ada").status_code == 200


def test_a_hidden_name_still_logs_in_but_nobody_can_show_it():
    rude = account("Rude")
    naming.hide_name(rude.player)
    assert logs_in("Rude")
    assert refusal(rename(rude, "RUDE")) == (400, "bad_name")
    assert refusal(rename(Guest(), "Rude")) == (409, "name_taken")
    assert rename(rude, "Polite").status_code == 200


def test_a_new_guest_never_gets_a_name_that_an_account_logs_in_with(monkeypatch):
    rename(account("Plucky Marmot"), "Ada")
    monkeypatch.setattr(
        guests, "guest_name", lambda digits: f"Plucky Marmot {digits or ''}".strip()
    )
    assert guests.create_guest().name == "Plucky Marmot 2"
