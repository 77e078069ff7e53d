"""Sharing a practice game, downloading it, and the links to it."""

import io
import json

import pytest
from django.core.management import call_command

from games.models import Upload
from games.plumbing.rate_limits import RateLimit
from games.replays import api
from games.rules.catalogue import GAMES
from games.rules.records import MAX_LOG_LENGTH
from tests.support.ranked import Guest, known_win, refusal
from tests.support.replays import lost_game, timed
from tests.support.vectors import read_vectors

UPLOAD = "/api/v1/replays/"
pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
def test_the_server_works_out_the_outcome_itself(game):
    guest = Guest()
    for vector in read_vectors(f"play-{game}")[:8]:
        lies = {"won": True, "score": 466, "ranked": True, "player": {"id": 1, "name": "Ada"}}
        answer = guest.post(UPLOAD, timed(vector) | lies)
        replay = answer.json()
        assert answer.status_code == 201
        for key in ("won", "clean", "cleared", "score", "assists"):
            assert replay[key] == vector["expect"][key]
        assert (replay["ranked"], replay["timed_by"]) == (False, "player")
        assert replay["player"]["name"] == guest.player.name
        assert (replay["moves"], replay["times_ms"]) == (vector["moves"], timed(vector)["times_ms"])
        assert Guest().get(f"{UPLOAD}{replay['id']}/").json() == replay


def test_the_result_is_the_best_prefix_at_its_own_time():
    won = known_win("tripeaks").as_json()
    played = next(n for n, move in enumerate(won["moves"], start=1) if move != "draw")
    record = timed({**won, "moves": [*won["moves"][:played], "undo"]})
    replay = Guest().post(UPLOAD, record).json()
    assert (replay["cleared"], replay["result"]["cleared"]) == (0, 1)
    assert replay["result"]["time_ms"] == 1000 * played


def test_the_same_upload_twice_is_one_replay_but_another_players_is_their_own(client):
    guest, record = Guest(), timed(lost_game())
    first, again = (guest.post(UPLOAD, record).json()["id"] for _ in range(2))
    nameless = [client.post(UPLOAD, record, "application/json").json() for _ in range(2)]
    assert first == again != nameless[0]["id"] == nameless[1]["id"]
    assert nameless[0]["player"] is None
    assert Upload.objects.count() == 2


def test_an_illegal_move_is_named_and_nothing_is_stored():
    answer = Guest().post(UPLOAD, {**lost_game(), "moves": ["draw", "draw", "p0>waste"]})
    assert refusal(answer) == (422, "illegal_record")
    assert answer.json()["index"] == 2
    assert answer.json()["detail"] == "Move 3, 'p0>waste', is illegal. p0 is still covered."
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"deal": "?" * 52}, "masked"),
        ({"deal": "ABC"}, "cut short"),
        ({"game": "chess"}, "no game 'chess'"),
        ({"format_version": 2}, "format version 2"),
        ({"moves": ["draw", "undo"] * (MAX_LOG_LENGTH // 2 + 1)}, "the limit is 20,000"),
        ({"moves": ["draw"], "times_ms": []}, "a time for each"),
        ({"moves": ["draw", "draw"], "times_ms": [5, 4]}, "time of move 2"),
        ({"moves": ["draw"], "times_ms": [2**31]}, "time of move 1"),
        ({"moves": ["draw"], "times_ms": [True]}, "time of move 1"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(change, cause):
    answer = Guest().post(UPLOAD, lost_game() | change)
    assert refusal(answer) == (400, "bad_deal")
    assert cause in answer.json()["detail"]
    assert not Upload.objects.exists()


def test_the_longest_log_fits_and_size_and_rate_have_limits(monkeypatch):
    monkeypatch.setattr(api, "UPLOADS", RateLimit("shared games", 2, seconds=10**9))
    guest = Guest()
    longest = timed({**lost_game(), "moves": ["draw", "undo"] * (MAX_LOG_LENGTH // 2)})
    assert guest.post(UPLOAD, longest).status_code == 201
    assert refusal(guest.post(UPLOAD, {**longest, "note": "x" * 2**19})) == (413, "too_large")
    assert refusal(guest.post(UPLOAD, lost_game())) == (429, "rate_limited")


def test_a_download_is_a_record_for_verify_solve_and_the_site(client, tmp_path):
    record = known_win("tripeaks").as_json()
    record["moves"] = record["moves"][:10]
    guest = Guest()
    replay = guest.post(UPLOAD, timed(record)).json()
    download = client.get(f"/r/{replay['id']}/record.json")
    assert download["Content-Disposition"].startswith("attachment")
    assert download.json()["format_version"] == 1
    (file := tmp_path / "replay.json").write_bytes(download.content)

    def run(command):
        call_command(command, str(file), "--json", stdout=(output := io.StringIO()))
        return json.loads(output.getvalue())

    assert run("verify")["cleared"] == replay["cleared"]
    assert run("solve")["verdict"] == "winnable"
    assert guest.post(UPLOAD, download.json()).json() == replay


def test_a_link_ends_in_a_letter_or_digit_and_bears_trailing_punctuation(client):
    url = Guest().post(UPLOAD, lost_game()).json()["url"]
    assert url[-1].isalnum()
    for ending in ("", ".", ").", "!%22", "/", "%E2%80%A6", "_"):
        page = client.get(url + ending)
        assert "Play this deal first" in page.text
        assert not page.cookies


def test_a_link_that_is_cut_short_or_unknown_says_so(client):
    replay = Guest().post(UPLOAD, lost_game()).json()["id"]
    for wrong, cause in ((replay[:-1], "was cut short"), (replay + "x", "no such replay")):
        for url in (f"/r/{wrong}", f"/r/{wrong}/play/", f"{UPLOAD}{wrong}/"):
            answer = client.get(url)
            assert answer.status_code == 404
            assert cause in answer.text
