"""Names, times and logs each request."""

import logging
import re
import secrets
import time
from collections.abc import Callable
from http import HTTPMethod

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from prometheus_client import Histogram

from solitaire_site.operating.log_format import request_id, route_of

SECONDS = Histogram(
    "solitaire_request_seconds",
    "How long this process took to answer.",
    ["method", "route", "status"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
_USABLE_ID = re.compile(r"[A-Za-z0-9-]{8,40}")

logger = logging.getLogger("solitaire_site.requests")

Handler = Callable[[HttpRequest], HttpResponse]


def observe(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        name = given if _USABLE_ID.fullmatch(given) else secrets.token_hex(8)
        outer, began = request_id.set(name), time.perf_counter()
        try:
            response = get_response(request)
            response["X-Request-ID"] = name
            _note(request, response.status_code, time.perf_counter() - began)
            return response
        finally:
            request_id.reset(outer)

    return middleware


def _note(request: HttpRequest, status: int, seconds: float) -> None:
    # A caller can make up any method or path, and each label is kept for ever.
    method = request.method if request.method in HTTPMethod.__members__ else "other"
    route = "static" if request.path.startswith(settings.STATIC_URL) else route_of(request)
    SECONDS.labels(method, route, status).observe(seconds)
    if logger.isEnabledFor(logging.INFO):
        fields = {"method": method, "route": route, "status": status}
        logger.info("Answered", extra={"fields": fields | {"ms": round(1000 * seconds, 1)}})
