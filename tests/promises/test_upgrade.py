"""A site that a release backed up gives the same answers after the upgrade, to the same cookie.

tests/data/released/ has the backup and the answers, both made by that release's own code. The site
had an ended race, a closed daily, and standings and a board with several milestones each.
"""

import gzip
import json

import httpx
import pytest

from tests.promises.keep import KEPT
from tests.promises.released_names import RELEASED
from tests.promises.test_kept_files import only_as_in
from tests.support.site import Site

pytestmark = pytest.mark.slow

BACKUP = RELEASED / "2873b0e/backup.gz"
TOLD = json.loads((RELEASED / "2873b0e/answers.json").read_text())


def assert_the_same_answers(site):
    # Answers hold links, to the host that was asked.
    headers = {"Host": "testserver"}
    with httpx.Client(base_url=site.url, cookies=TOLD["cookies"], headers=headers) as client:
        for route, old in TOLD["answers"].items():
            assert only_as_in(old, client.get(route, timeout=60).json()) == old, route


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_and_a_guests_cookie(database, tmp_path, request):
    settings = {}
    if database == "postgres":
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with Site(tmp_path, **settings) as site:
        site.manage("restore", BACKUP)
        assert site.query("SELECT kind_id FROM games_round ORDER BY id") == [("daily",), ("race",)]
        assert len(site.query("SELECT 1 FROM leaderboards_milestone WHERE rank > 0")) > 6
        site.seed().serve()
        assert_the_same_answers(site)
        site.manage("rebuild")
        assert_the_same_answers(site)


def test_a_backup_replaces_a_database_that_was_never_upgraded(tmp_path):
    new, old = tmp_path / "new", tmp_path / "old"
    new.mkdir()
    (old / "data").mkdir(parents=True)
    database = gzip.decompress((KEPT / "solitaire.sqlite3.gz").read_bytes())
    (old / "data/solitaire.sqlite3").write_bytes(database)
    with Site(new) as upgraded, Site(old) as site:
        upgraded.manage("restore", BACKUP)
        upgraded.manage("backup", tmp_path / "backup.gz")
        site.manage("restore", tmp_path / "backup.gz", "--replace")
        names = "SELECT name FROM accounts_player ORDER BY id"
        assert site.query(names) == upgraded.query(names)
