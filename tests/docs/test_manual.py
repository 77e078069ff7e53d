"""The manual points only at things that exist."""

import re

import pytest

from tests.support.programs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
#: A path in the manual starts at the root, or at the folder that its page is about.
BASES = [
    ROOT,
    *ROOT.glob("*/"),
    *ROOT.glob("*/static/"),
    *ROOT.glob("*/templates/"),
    *ROOT.glob("games/static/games/"),
    ROOT / "games/solvers",
]
EXAMPLES = re.compile("double.canfield|fuzzed|GAME")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text()
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    paths = re.findall(r"`(\w[\w-]*/[\w/.-]*\.(?:py|js|css|html|jsonl?|c))`", text)
    paths += [
        f"{name.replace('.', '/')}.py" for name in re.findall(r"-m (benchmarks\.[a-z_]+)", text)
    ]
    assert [
        path
        for path in paths
        if not (EXAMPLES.search(path) or any((base / path).exists() for base in BASES))
    ] == []


def test_the_map_has_every_folder_of_the_source():
    drawn, top = set(), ""
    text = (ROOT / "docs/architecture.md").read_text().split("```text\n")[1].split("```")[0]
    for indent, name in re.findall(r"^( *)(\S+)/ ", text, re.MULTILINE):
        top = top if indent else name
        drawn.add(f"{top}/{name}" if indent else name)
    tops = ("games", "leaderboards", "solitaire_site", "games/static/games")
    of_django = ("management", "migrations", "static", "templates", "templatetags", "__pycache__")
    folders = [each for top in tops for each in (ROOT / top).glob("*/") if each.is_dir()]
    ours = {str(each.relative_to(ROOT)) for each in folders if each.name not in of_django}
    assert drawn == {*tops, *ours}


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
