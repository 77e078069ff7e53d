"""Schemathesis makes requests from the OpenAPI document, good and bad, and checks each answer."""

import hypothesis
import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import strategies
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from solitaire_site.accounts.tokens import issue_token
from solitaire_site.pages.api_reference import openapi_document
from tests.support.world import furnish

OPERATIONS = [
    (path, method) for path, each in openapi_document()["paths"].items() for method in each
]
CHECKS = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def world(db):
    return furnish()


@pytest.fixture
def api(world):
    # As Django's test client does, or the first request would end the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.slow
def test_no_fault_and_no_mismatch(world, api, subtests, pytestconfig):
    world.make_owner_a_host()
    token = issue_token(world.owner.player)
    # Its in-process client does not unzip.
    headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
    for path, method in OPERATIONS:
        with subtests.test(f"{method} {path}"):
            try_out(api[path][method], world, headers, pytestconfig.getoption("api_examples"))


def try_out(operation, world, headers, examples):
    cases = strategies.one_of([operation.as_strategy(generation_mode=m) for m in GenerationMode])

    @hypothesis.settings(
        max_examples=examples,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(cases, strategies.integers(0, 3))
    def check(case, luck):
        if luck < 3:
            # Made-up ids would never get past a 404.
            case.path_parameters = {
                name: str(world.parameters[name]) for name in case.path_parameters
            }
        with transaction.atomic():
            response = case.call(headers=headers)
            transaction.set_rollback(True)
        assert response.status_code != 500
        assert b'"unavailable"' not in response.content
        case.validate_response(response, checks=CHECKS)

    check()
