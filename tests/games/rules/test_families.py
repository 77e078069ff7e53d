"""What differs by family is asked of the family, and is never switched on by a caller."""

import ast
from dataclasses import asdict

import pytest

from games.management.solution_text import WRITERS, in_words
from games.rules.catalogue import GAMES
from games.rules.family import Rules
from games.rules.pairing import Pairing
from games.rules.play import Play
from games.rules.records import Record
from games.solvers.families import SOLVERS, solver_for
from games.solvers.verdicts import Solution
from tests.support.programs import ROOT

FAMILIES = {game.standard.family for game in GAMES.values()}
#: Each family's class, and the bases that some families share.
CLASSES = {
    base.__name__
    for game in GAMES.values()
    for base in type(game.standard).__mro__
    if issubclass(base, Rules) and base is not Rules
}


def names_a_family(node):
    for each in ast.walk(node):
        name = getattr(each, "id", None) or getattr(each, "attr", None)
        if name in CLASSES or (isinstance(each, ast.Constant) and each.value in FAMILIES):
            return True
    return False


def compared_in(node):
    """The parts of a node that say what a value is compared with."""
    match node:
        case ast.Call(func=ast.Name(id="isinstance" | "issubclass"), args=[_, classes]):
            return [classes]
        case ast.Compare():
            return [node.left, *node.comparators]
        case ast.match_case():
            return [node.pattern]
    return []


def switches_in(source):
    parts = (part for node in ast.walk(ast.parse(source)) for part in compared_in(node))
    return [part.lineno for part in parts if names_a_family(part)]


@pytest.mark.parametrize(
    "source",
    [
        "isinstance(rules, Clearing)",
        "isinstance(rules, (int, places.Places))",
        "type(rules) is Gathering",
        "rules.family == 'pairing'",
        "rules.family != Building.family",
        "rules.family in ('building', 'gathering')",
        "match rules:\n case Columns(): pass",
        "match rules.family:\n case 'clearing': pass",
    ],
)
def test_each_form_of_switch_is_noticed(source):
    assert switches_in(source)


def test_no_source_file_switches_on_a_family():
    packages = ("games", "leaderboards", "solitaire_site", "benchmarks")
    files = [file for package in packages for file in (ROOT / package).rglob("*.py")]
    assert len(files) > 100
    assert [
        f"{file.relative_to(ROOT)}:{line}"
        for file in files
        for line in switches_in(file.read_text(encoding="utf-8"))
    ] == []


def test_every_family_is_in_each_registry():
    assert set(SOLVERS) == set(WRITERS) == FAMILIES


def test_an_unknown_family_is_named():
    class Stacking(Pairing):
        family = "stacking"

    game = GAMES["pyramid"]
    rules = Stacking(**asdict(game.standard))
    play = Play.begin(rules, rules.pack)
    with pytest.raises(TypeError, match="stacking family has no solver"):
        solver_for(rules, play.deal)
    with pytest.raises(TypeError, match="stacking family has no writer"):
        in_words(Record(game, {}, play.deal), play, Solution("lost"))


def test_only_tri_peaks_counts_streaks():
    assert [game.id for game in GAMES.values() if game.standard.counts_streaks] == ["tripeaks"]
