"""Formats log records, with their fields and request id, and without secrets or hidden cards."""

import datetime
import json
import logging
import re
from contextvars import ContextVar
from typing import Any

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

#: We never log these, but a library's error may quote them.
_SECRETS = re.compile(
    r"(?<![\w?])(?:[A-Za-z?]{52,}|[0-9a-f]{64})(?!\w)"  # A deal code, or a token.
    r"|(?<=://)[^\s/]+(?=@)"  # The name and password in an address.
    r"|(?<=DETAIL:  ).*"  # The row that Postgres refused.
)


def without_secrets(text: str) -> str:
    return _SECRETS.sub("[withheld]", text)


def filter_record(record: logging.LogRecord) -> bool:
    """Drops Django's records of refusals, and removes a 500's path, which may hold a key."""
    status = getattr(record, "status_code", None)
    if status == 500:
        record.msg, record.args = "Fault in %s", (route_of(getattr(record, "request", None)),)
    return status in (None, 500)


def route_of(request: object) -> str:
    """The request's URL pattern, such as /r/<id:replay>, without the ids and keys in it."""
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else "none"


class Formatter(logging.Formatter):
    def __init__(self, form: str) -> None:
        super().__init__()
        self._as_json = form == "json"

    def format(self, record: logging.LogRecord) -> str:
        when = datetime.datetime.fromtimestamp(record.created, datetime.UTC)
        head = {
            "time": when.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": without_secrets(record.getMessage()),
        }
        fields: dict[str, Any] = dict(getattr(record, "fields", {}))
        if current := request_id.get():
            fields["request_id"] = current
        trace = without_secrets(self.formatException(record.exc_info)) if record.exc_info else ""
        if self._as_json:
            return json.dumps(head | fields | ({"traceback": trace} if trace else {}))
        line = " ".join([*head.values(), *(f"{name}={value}" for name, value in fields.items())])
        return f"{line}\n{trace}".rstrip()
