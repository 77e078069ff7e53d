"""Turns a refusal raised in a page's view into the 404 page."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import Http404, HttpRequest, HttpResponse

from games import refusals

P = ParamSpec("P")


Page = Callable[Concatenate[HttpRequest, P], HttpResponse]


def explains_not_found(view: Page[P]) -> Page[P]:
    """Shows why an address leads nowhere on the 404 page."""

    @wraps(view)
    def page(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except (refusals.NotFound, refusals.BadRequest) as refusal:
            raise Http404(str(refusal)) from refusal

    return page
