"""Seeded chance for the simulated players, so that a deal always gets the same rating."""

from typing import Final

from games.solvers.compiled import blank, step

#: A player scales each move's appeal by this and adds a random number below it, to break ties.
TIE_BREAK: Final = 1 << 16

# Knuth's 64-bit linear congruential generator. Only its high bits are used.
_MULTIPLIER: Final = 6364136223846793005
_INCREMENT: Final = 1442695040888963407


class Dice:
    state: int


def dice_from(seed: int) -> Dice:
    dice = blank(Dice)
    dice.state = seed
    return dice


@step
def roll(dice: Dice, sides: int) -> int:
    """From 0 to `sides` - 1."""
    dice.state = dice.state * _MULTIPLIER + _INCREMENT
    return (dice.state >> 33 & 0x7FFFFFFF) * sides >> 31
