"""Which searches are run for each purpose, and how much each may spend.

A search that has gone wrong tends to stay wrong, so a fresh start in another style beats a longer
one. The last search has the rest of the budget, to prove a loss. The weights were tuned on random
deals, for each thing that can stand in the player's way: a reserve, face-down cards or full cells.
"""

from typing import Final, NamedTuple, TypeAlias

from games.rules.building import Building
from games.solvers.building.heuristic import Style

#: Styles to try in turn, each with the most positions that it may see.
Plan: TypeAlias = tuple[tuple[Style, int], ...]

DEFAULT_BUDGET: Final = 400_000
PAR_BUDGET: Final = 500_000
#: A larger budget counts as this. It bounds memory to about 3.5 GB.
MAX_BUDGET: Final = 5_000_000


class Plans(NamedTuple):
    any_line: Plan
    #: Tried before those. They count every move, so their lines are short, but they fail more.
    thrifty: Plan
    #: Each gets one wide sweep, and the shortest line is kept.
    par: tuple[Style, ...]

    @property
    def par_to_beat(self) -> Plan:
        return self.thrifty + self.any_line

    @property
    def plain_line(self) -> Plan:
        """The plan for a hint's line.

        It starts narrower than par's first search, or it would often find the very same line.
        """
        narrow = ((style._replace(width=style.width // 5), most) for style, most in self.thrifty)
        return (*narrow, *self.par_to_beat)


def plans_for(rules: Building) -> Plans:
    if rules.cells:
        return _CELLS
    if rules.dealt_face_down:
        return _FACE_DOWN_SINGLY if rules.draw_size == 1 else _FACE_DOWN
    return _RESERVE if rules.decks > 1 else _SHORT_RESERVE


def capped(budget: int | None, default: int = DEFAULT_BUDGET) -> int:
    return default if budget is None else min(budget, MAX_BUDGET)


def one_sweep(style: Style, layers: int, budget: int) -> Plan:
    """A plan of one search, as wide as the budget allows for its first sweep to reach the end."""
    return ((style._replace(width=max(1, budget // (layers + 10))), budget),)


_THRIFTY: Final = Style(
    width=40,
    home_card=70,
    reserve_card_cost=33,
    talon_rank=0,
    bottom_rank=3,
    open_gap=20,
    move_cost=47,
    draw_cost=40,
)
_RESERVE: Final = Plans(
    any_line=(
        (Style(), 4_000),
        (Style(talon_rank=14, move_cost=1, draw_cost=0), 6_000),
        (Style(reserve_card_cost=120), 6_000),
        (Style(talon_rank=4, burying_cost=200), 6_000),
        (Style(talon_rank=0, move_cost=2, draw_cost=0), 20_000),
        (Style(reserve_card_cost=300), 20_000),
        (Style(width=1), MAX_BUDGET),
    ),
    thrifty=(
        (_THRIFTY._replace(home_card=85, talon_rank=2, draw_cost=24), 15_000),
        (Style(width=16, move_cost=20, draw_cost=12), 10_000),
    ),
    par=(
        _THRIFTY,
        _THRIFTY._replace(home_card=55),
        _THRIFTY._replace(home_card=55, reserve_card_cost=10, bottom_rank=1),
        _THRIFTY._replace(home_card=55, talon_rank=2, draw_cost=30),
        _THRIFTY._replace(home_card=60, talon_rank=-3, bottom_rank=1),
        _THRIFTY._replace(home_card=60, reserve_card_cost=55, draw_cost=47),
        _THRIFTY._replace(home_card=45, bottom_rank=2),
        _THRIFTY._replace(home_card=80, talon_rank=3, draw_cost=30),
    ),
)
_SHORT_RESERVE: Final = Plans(
    any_line=(
        (Style(), 4_000),
        (Style(reserve_card_cost=200), MAX_BUDGET),
    ),
    thrifty=((_THRIFTY._replace(width=200, move_cost=60), 30_000),),
    par=_RESERVE.par[:3],
)

_TURNING: Final = Style(
    width=5,
    home_card=62,
    home_rank_cost=2,
    talon_rank=0,
    bottom_rank=1,
    uncovering=51,
    uncovering_depth=18,
    blocking_cost=5,
    covering_cost=1,
    open_gap=49,
    move_cost=0,
    draw_cost=0,
)
_THRIFTY_TURNING: Final = Style(
    width=200,
    home_card=60,
    home_rank_cost=1,
    talon_rank=0,
    bottom_rank=3,
    uncovering_depth=12,
    open_gap=10,
    move_cost=40,
    draw_cost=33,
)
_FACE_DOWN: Final = Plans(
    any_line=(
        (
            _TURNING._replace(
                width=6,
                home_rank_cost=-1,
                talon_card_cost=33,
                bottom_rank=4,
                uncovering=78,
                blocking_cost=7,
                covering_cost=0,
                draw_cost=8,
            ),
            3_000,
        ),
        (_TURNING._replace(home_card=15, uncovering=100, talon_rank=-2), 5_000),
        (_TURNING, MAX_BUDGET),
    ),
    thrifty=(
        (_THRIFTY_TURNING, 30_000),
        (_THRIFTY_TURNING._replace(width=30, uncovering=60, move_cost=20, draw_cost=10), 30_000),
    ),
    par=(
        _THRIFTY_TURNING,
        _THRIFTY_TURNING._replace(home_card=45, uncovering_depth=5, draw_cost=40),
        _THRIFTY_TURNING._replace(talon_card_cost=25, covering_cost=2),
    ),
)
#: Where cards are drawn singly, each is best left in the talon, where it can always be had.
_SPARING: Final = _TURNING._replace(
    width=6,
    home_card=40,
    home_rank_cost=1,
    talon_card_cost=-10,
    talon_rank=-3,
    bottom_rank=0,
    uncovering_depth=25,
    blocking_cost=17,
    covering_cost=-1,
    open_gap=10,
    move_cost=3,
)
_FACE_DOWN_SINGLY: Final = _FACE_DOWN._replace(
    any_line=((_SPARING, 3_000), (_TURNING, 5_000), (_SPARING, MAX_BUDGET))
)

_DIGGING: Final = Style(
    width=7,
    home_card=30,
    bottom_rank=3,
    uncovering=30,
    blocking_cost=12,
    covering_cost=1,
    cell_cost=79,
    crowding_cost=10,
    open_gap=100,
    move_cost=4,
)
_THRIFTY_DIGGING: Final = _DIGGING._replace(
    width=200, home_card=81, bottom_rank=5, cell_cost=48, open_gap=82, move_cost=78
)
_CELLS: Final = Plans(
    any_line=((_DIGGING, 5_000), (_DIGGING._replace(blocking_cost=25, cell_cost=40), MAX_BUDGET)),
    thrifty=((_THRIFTY_DIGGING, 30_000),),
    par=(
        _THRIFTY_DIGGING,
        _THRIFTY_DIGGING._replace(cell_cost=25, crowding_cost=5, open_gap=45),
        _THRIFTY_DIGGING._replace(blocking_cost=40, move_cost=100, home_card=100),
    ),
)
