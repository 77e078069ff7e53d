import gzip
import json

import pytest

from solitaire_site.pages.api_reference import openapi_document
from tests.promises.breaking import breaking_changes
from tests.promises.keep import KEPT

MOVES = ("paths", "/api/v1/attempts/{attempt}/moves/", "post")
SENT = ("components", "schemas", "Moves")
ANSWERED = ("components", "schemas", "Attempt")


def promised():
    return json.loads(gzip.decompress((KEPT / "openapi.json.gz").read_bytes()))


def with_change(place, value):
    """None removes it."""
    node = document = promised()
    for key in place[:-1]:
        node = node[key]
    node.pop(place[-1]) if value is None else node.update({place[-1]: value})
    return document


def test_no_client_is_broken():
    assert list(breaking_changes(promised(), json.loads(json.dumps(openapi_document())))) == []


def test_the_names_that_generated_clients_use_are_kept():
    def operation_ids(document):
        paths = document["paths"].items()
        return {(path, how, x["operationId"]) for path, each in paths for how, x in each.items()}

    old, new = promised(), openapi_document()
    assert operation_ids(old) <= operation_ids(new)
    assert old["components"]["securitySchemes"] == new["components"]["securitySchemes"]
    for name, schema in old["components"]["schemas"].items():
        now = new["components"]["schemas"][name]
        assert schema.get("properties", {}).keys() <= now.get("properties", {}).keys(), name


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        (MOVES, None, "is gone"),
        ((*MOVES, "responses", "200"), None, "no longer answers 200"),
        ((*MOVES, "security"), [{"cookieAuth": []}], "way of signing in"),
        ((*MOVES, "parameters"), [], "parameters.since is gone"),
        ((*SENT, "required"), ["seq", "moves", "why"], "body.why is now required"),
        ((*SENT, "properties", "moves", "maxItems"), 100, "tighter maxItems"),
        ((*SENT, "properties", "moves", "items", "enum"), ["draw"], "takes fewer values"),
        ((*ANSWERED, "properties", "legal"), None, "200.legal is gone"),
        ((*ANSWERED, "required"), [], "200.id may be missing"),
        ((*ANSWERED, "properties", "id", "type"), "integer", "200.id has another type"),
        ((*ANSWERED, "properties", "deal", "nullable"), True, "200.deal may now be null"),
    ],
)
def test_a_breaking_change_is_named(place, value, said):
    assert said in "\n".join(breaking_changes(promised(), with_change(place, value)))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("paths", "/api/v1/new/"), {"get": {}}),
        ((*SENT, "properties", "why"), {"type": "string"}),
        ((*SENT, "properties", "moves", "maxItems"), 1000),
        ((*ANSWERED, "properties", "more"), {"type": "string"}),
        ((*ANSWERED, "properties", "score", "nullable"), None),
    ],
)
def test_a_harmless_change_passes(place, value):
    assert list(breaking_changes(promised(), with_change(place, value))) == []
