"""The ASGI entry: ordinary synchronous Django, with live streams held open outside it."""

import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django import setup
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from leaderboards.live.stream import LiveStreams
from solitaire_site.serving import static_files
from solitaire_site.serving.prechecks import Prechecks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_site.settings")
setup()
static_files.collect()

streams = LiveStreams(WSGIMiddleware(cast(Any, WSGIHandler()), workers=settings.WEB_THREADS))
application = Prechecks(streams)
