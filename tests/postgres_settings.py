"""The tests' settings for `--postgres`. conftest.py starts a server at this address."""

import os
from unittest.mock import patch

from solitaire_site import environment
from tests.settings import *  # noqa: F403
from tests.settings import DATA_DIR, WEB_THREADS
from tests.support.programs import free_port

with patch.dict(os.environ, DATABASE_URL=f"postgres://solitaire@127.0.0.1:{free_port()}/postgres"):
    DATABASES = {"default": environment.database(DATA_DIR, connections=WEB_THREADS + 8)}
