"""Pairing heaps of the moves that a search has still to try, in one shared array.

Adding is a single comparison, which suits a search that never tries most of what it lists.
"""

from typing import Annotated, Final

import numpy as np

from games.solvers.compiled import Array, as_int64, kernel_helper

#: Lead 0 is never used, so that it can stand for an empty heap.
NONE: Final = 0


class Lead:
    """A move from a position already seen. The position that it makes is not built until needed."""

    worth: Annotated[int, np.int32]
    position: Annotated[int, np.int32]
    move: Annotated[int, np.int32]
    child: Annotated[int, np.int32]
    sibling: Annotated[int, np.int32]


@kernel_helper
def merged(leads: Array, first: int, second: int) -> int:
    """The root of one heap made of two."""
    if first == NONE or second == NONE:
        return first + second
    if leads[second].worth >= leads[first].worth:
        first, second = second, first
    leads[second].sibling = leads[first].child
    leads[first].child = second
    return first


@kernel_helper
def without_root(leads: Array, root: int) -> int:
    """Merges the root's children in pairs, and then the pairs from last to first."""
    pairs, first = NONE, as_int64(leads[root].child)
    while first != NONE:
        second = as_int64(leads[first].sibling)
        following = leads[second].sibling if second != NONE else NONE
        pair = merged(leads, first, second)
        leads[pair].sibling = pairs
        pairs, first = pair, following
    root = NONE
    while pairs != NONE:
        following = leads[pairs].sibling
        root = merged(leads, root, pairs)
        pairs = following
    return root
