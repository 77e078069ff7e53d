from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

#: With its headers, a body of this size still fits one packet.
SMALL_BYTES = 900


class Compression(GZipMiddleware):
    """Gzips responses, except small ones that would arrive no sooner, such as a move's answer."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and len(response.content) <= SMALL_BYTES:
            return response
        return super().process_response(request, response)
