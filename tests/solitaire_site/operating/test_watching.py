"""Logs, metrics and probes."""

import json
import logging

import pytest
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from games.attempts import attempts
from games.jobs import runner
from games.tasks import close_rounds
from solitaire_site.operating import log_format
from tests.support.ranked import Guest, make_daily, refusal


@pytest.fixture
def logged(caplog):
    caplog.set_level(logging.INFO, "solitaire_site")
    caplog.handler.setFormatter(log_format.Formatter("json"))
    caplog.handler.addFilter(log_format.filter_record)
    yield lambda: [json.loads(line) for line in caplog.text.splitlines()]
    caplog.handler.removeFilter(log_format.filter_record)


def failing_with(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def test_a_fault_is_logged_under_its_request_with_no_secret(db, logged, monkeypatch):
    daily, guest = make_daily(), Guest()
    attempt = guest.start(daily)
    secrets = [daily.round.deal, "ab12" * 16, "hunter2", "(7, winning line)"]
    problem = "{} {} redis://me:{}@host\nDETAIL:  Failing row contains {}".format(*secrets)
    monkeypatch.setattr(attempts, "send_moves", failing_with(ValueError(problem)))
    guest.raise_request_exception = False
    response = guest.send(0, ["draw"], "?private=yes")

    *_, fault, answer = logged()
    assert fault["request_id"] == answer["request_id"] == response["X-Request-ID"]
    assert (answer["route"], answer["status"]) == ("/api/v1/attempts/<id:attempt>/moves/", 500)
    assert "ValueError: [withheld]" in fault["traceback"]
    for secret in (*secrets, attempt["id"], "private"):
        assert secret not in str(logged())


def test_a_refused_key_is_not_logged(db, client, logged):
    client.handler.enforce_csrf_checks = True
    assert client.post("/account/reset/my-secret-key/").status_code == 403
    assert [line["route"] for line in logged()] == ["/account/reset/<str:key>/"]
    assert "my-secret-key" not in str(logged())


def test_a_proxys_request_id_is_kept_if_it_is_plain(client):
    def echoed(name):
        return client.get("/privacy/", headers={"X-Request-ID": name})["X-Request-ID"] == name

    assert echoed("0123-abcd")
    assert not echoed("level=error x")


def test_a_database_outage_is_a_503_that_says_when_to_retry(db, monkeypatch):
    daily, guest = make_daily(), Guest()
    guest.start(daily)
    monkeypatch.setattr(attempts, "send_moves", failing_with(OperationalError("disk is full")))
    response = guest.send(0, ["draw"])
    assert (*refusal(response), response["Retry-After"]) == (503, "unavailable", "1")


def test_metrics_are_private(db, client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "sesame"
    assert client.get("/metrics", headers={"Authorization": "Bearer barley"}).status_code == 404


def test_metrics_count_what_happens(db, client, settings):
    def scrape():
        text = client.get("/metrics", headers={"Authorization": "Bearer sesame"}).text
        return {
            (sample.name.removeprefix("solitaire_"), *sample.labels.values()): sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
        }

    settings.METRICS_TOKEN = "sesame"
    before, daily = scrape(), make_daily()
    Guest().play(daily, daily.line[:3])
    close_rounds.delay()
    runner.run(runner.ADVICE, sum, [1, 2])
    grown = {name: value - before.get(name, 0) for name, value in scrape().items()}
    assert grown["moves_total",] == 3
    assert (
        grown["request_seconds_count", "POST", "/api/v1/attempts/<id:attempt>/moves/", "200"] == 1
    )
    assert grown["queue_depth", "upkeep"] == 1
    assert grown["solver_seconds_count", "advice"] == 1
    assert ("days_in_hand", "tripeaks") in grown


def test_readiness_takes_any_host_and_plain_http(db, client, settings):
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["example.org"], True
    assert client.get("/healthz").json() == {"status": "dealing"}
