"""The example on docs/python.md runs as it is written, and the page names things that exist."""

import pkgutil
import re
import subprocess
import sys

from tests.support.programs import ROOT

PAGE = ROOT / "docs/python.md"


def test_the_example_runs_with_no_django():
    script = (
        "import doctest, sys;"
        "failed, tried = doctest.testfile(sys.argv[1], module_relative=False, encoding='utf-8');"
        "print(failed, tried, 'django' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script, PAGE], cwd=ROOT, text=True)
    assert said == f"0 {PAGE.read_text().count('>>> ')} False\n"


def test_every_name_in_the_table_exists():
    rows = [line for line in PAGE.read_text().splitlines() if "`games." in line]
    assert len(rows) > 5
    for row in rows:
        home = pkgutil.resolve_name(re.search(r"`(games[\w.]+)", row)[1])
        assert all(hasattr(home, name) for name in re.findall(r"`(\w+)`", row)), row
