"""Seeded random numbers for the simulated players, so that a deal always gets one rating."""

from typing import Final

from games.solvers.compiled import kernel_helper, new_struct

#: A player scales each move's appeal by this and adds a random number below it, to break ties.
TIE_BREAK: Final = 1 << 16

# Knuth's 64-bit linear congruential generator. Only its high bits are used.
_MULTIPLIER: Final = 6364136223846793005
_INCREMENT: Final = 1442695040888963407


class RandomState:
    """The state of one generator. Functions take it as `dice`."""

    state: int


def seeded_state(seed: int) -> RandomState:
    dice = new_struct(RandomState)
    dice.state = seed
    return dice


@kernel_helper
def random_below(dice: RandomState, sides: int) -> int:
    """A random number from 0 to `sides` - 1."""
    dice.state = dice.state * _MULTIPLIER + _INCREMENT
    return (dice.state >> 33 & 0x7FFFFFFF) * sides >> 31
