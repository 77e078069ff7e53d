"""The form of the log: a record has fields and its request's id, and no secret or hidden card."""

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
    """Drops Django's word of refusals. Of a fault it keeps all but the path, which may be a key."""
    status = getattr(record, "status_code", None)
    if status == 500:
        record.msg, record.args = "Fault in %s", (route_of(getattr(record, "request", None)),)
    return status in (None, 500)


def route_of(request: object) -> str:
    """The pattern, such as /r/<id:replay>, and never the ids and keys that filled it."""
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
