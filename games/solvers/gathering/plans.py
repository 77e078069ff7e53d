"""Which searches are run for each purpose. Their prices were tuned on random deals."""

from typing import Final, NamedTuple

from games.solvers.gathering.heuristic import Style

#: A larger budget counts as this. It bounds memory to about 1.1 GB.
MAX_BUDGET: Final = 5_000_000


class Plan(NamedTuple):
    """A series of searches, each wider than the last and in the next style. The last repeats."""

    styles: tuple[Style, ...]
    first_width: int
    default_budget: int

    def budget(self, asked: int | None) -> int:
        return self.default_budget if asked is None else min(asked, MAX_BUDGET)


_EAGER: Final = Style()
_STEADY: Final = Style(move=35, foresight=60, whole_suit=120)
#: Counts every move, so its lines are short, but it more often runs into a dead end.
_THRIFTY: Final = Style(
    other_suit=92, own_suit=-10, rank_skipped=-2, foresight=80, whole_suit=30, move=64, patience=5
)

ANY_LINE: Final = Plan((_EAGER,), first_width=8, default_budget=2_000_000)
PLAIN_LINE: Final = Plan((_THRIFTY, _STEADY, _EAGER), first_width=32, default_budget=500_000)

PAR_LINE: Final = PLAIN_LINE._replace(default_budget=1_400_000)
#: Then each gets one search, as wide as the budget left allows. The shortest line is kept.
PAR_STYLES: Final = (
    _THRIFTY._replace(move=50),
    _THRIFTY,
    _THRIFTY._replace(move=76, on_floor=95, foresight=100),
    _THRIFTY._replace(move=70, on_floor=80, on_face_down=10, whole_suit=0),
)
