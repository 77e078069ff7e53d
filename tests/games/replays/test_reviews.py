"""Reviews are written by a worker, once, and never get in the way of hints."""

import datetime

import pytest
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from games import tasks
from games.attempts import logs
from games.jobs import searches
from games.jobs.locks import job_lock
from games.models import Review, Round
from games.rules.moves import read_move
from tests.support.ranked import Guest, make_daily, refusal
from tests.support.replays import close, hold_reviews, lost_game, reviewed


@pytest.fixture(autouse=True)
def calls(db, monkeypatch):
    return hold_reviews(monkeypatch)


def asked_for(guest, length=None):
    record = {**lost_game(), "moves": lost_game()["moves"][:length]}
    url = f"/api/v1/replays/{guest.post('/api/v1/replays/', record).json()['id']}/review/"
    assert guest.get(url).status_code == 202
    return url


def test_a_review_is_worked_out_once_and_kept_in_the_database(calls):
    guest = Guest()
    url = asked_for(guest)
    assert calls == ["games.tasks.write_reviews"]
    tasks.write_reviews()
    cache.clear()
    assert guest.get(url).json()["proven"]
    assert len(calls) == 1


def test_reviews_hold_one_worker_at_most_and_have_their_own_queue(calls):
    guest = Guest()
    urls = [asked_for(guest, length) for length in (3, 4)]
    with job_lock("reviews"):
        tasks.write_reviews()
    assert [guest.get(url).status_code for url in urls] == [202, 202]
    calls.clear()
    tasks.write_reviews()
    assert calls == ["games.tasks.write_reviews"]
    assert [guest.get(url).status_code for url in urls] == [200, 202]
    assert settings.CELERY_TASK_ROUTES["games.tasks.write_reviews"] == {"queue": "reviews"}


def test_with_no_worker_it_says_so_and_calls_again(calls, time_machine):
    guest = Guest()
    url = asked_for(guest)
    time_machine.move_to(timezone.now() + datetime.timedelta(seconds=11))
    assert refusal(guest.get(url)) == (503, "no_worker")
    assert len(calls) == 2
    tasks.write_reviews()
    assert guest.get(url).status_code == 200


def test_a_search_that_fails_does_not_hold_up_the_rest(monkeypatch):
    guest = Guest()
    asked_for(guest)
    route = f"/api/v1/replays/{Review.objects.get().upload.replay_id}/review/"
    monkeypatch.setattr(searches, "review", lambda record: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tasks.write_reviews()
    assert guest.get(route).status_code == 503
    assert not Review.objects.exists()


@pytest.mark.slow
def test_a_rounds_own_par_line_joins_the_review_when_it_closes():
    daily, guest = make_daily("three-demons"), Guest()
    replay = guest.play(daily, daily.line)["replay"]
    close(daily)
    line = logs.pack_moves(map(read_move, daily.line))
    Round.objects.update(par=len(daily.line), par_line=line)
    assert reviewed(guest, replay)["par_line"] == daily.line
    Round.objects.update(closes_at=timezone.now() + datetime.timedelta(hours=1))
    assert reviewed(guest, replay)["par_line"] is None
