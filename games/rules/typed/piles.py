"""Puts typed cards in dealing order, going by their labels and the shape of their lines.

Any order of a whole pack is some deal, so a shape that could mean two things is refused.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import Final, NamedTuple, get_args

from games.rules.errors import BadDealError
from games.rules.family import Rules
from games.rules.moves import RESERVE, STOCK, WASTE
from games.rules.typed.tokens import Part, Token, listed

_PART_OF_PILE: Final[dict[str, Part]] = {
    "f": "foundations",
    "c": "cells",
    RESERVE: "reserve",
    WASTE: "waste",
    STOCK: "stock",
}
#: How much the lines of a list may differ in cards, where an editor has wrapped it.
_RAGGED: Final = 2
#: With so many marks astray, the rest still show that columns were meant.
_STRAY_MARKS: Final = 2


class CardGroup(NamedTuple):
    """Cards with no label and no line break between them."""

    #: The latest label before them.
    label: Token | None
    #: The number of their line or column, as the person gave it.
    number: int | None
    cards: list[Token]


def in_dealing_order(lines: Sequence[Sequence[Token]], rules: Rules) -> list[Token]:
    """Puts the cards of `lines` in dealing order. They must be as many as the game has."""
    _refuse_columns_out_of_order(lines)
    sizes = Counter[Part]()
    for name, pile in rules.start().piles.items():
        sizes[_PART_OF_PILE.get(name.rstrip("0123456789"), "layout")] += len(pile)
    parts = _by_part(_card_groups(lines), sizes)
    for part, card_groups in parts.items():
        if card_groups and not sizes[part]:
            raise in_progress_error(card_groups[0].cards[0].line, part)
    cards: list[Token] = []
    due = 0
    for part, card_groups in parts.items():
        # The base card is often counted with the columns, and the waste's card with the stock.
        early = {"layout": due, "stock": sizes["waste"]}.get(part, 0)
        if card_groups and not due - early <= len(cards) <= due:
            raise BadDealError(
                f"The {part} on line {card_groups[0].cards[0].line} should be dealt after {due} "
                f"cards, not {len(cards)}. Label every pile, and give them as they were dealt."
            )
        if card_groups and part == "layout" and rules.dealt_columns:
            cards += _columns_as_dealt(card_groups, rules.dealt_columns)
        else:
            cards += _cards(card_groups)
        due += sizes[part]
    return cards


def in_progress_error(line: int, part: Part) -> BadDealError:
    """The error for typed cards that show a game already under way."""
    return BadDealError(
        f"Line {line} has cards in the {part}, where this game starts with none. "
        "Give the deal as it lay before the first move."
    )


def _refuse_columns_out_of_order(lines: Sequence[Sequence[Token]]) -> None:
    """Refuses column headings that are out of order, since rows are read from the left."""
    for tokens in lines:
        numbers = [_number_in(token) or 0 for token in tokens if token.names_a_column]
        if numbers != sorted(numbers) and all(token.card is None for token in tokens):
            raise BadDealError(f"Line {tokens[0].line} has the columns out of order.")


def _card_groups(lines: Sequence[Sequence[Token]]) -> list[CardGroup]:
    found: list[CardGroup] = []
    label = None
    for tokens in lines:
        last_card = max((token.column for token in tokens if token.card is not None), default=None)
        if last_card is None and not found and _names_the_draw(tokens):
            continue
        number, is_open = None, False
        for token in tokens:
            if token.card is not None:
                if not is_open:
                    found.append(CardGroup(label, number, []))
                found[-1].cards.append(token)
                is_open = True
            # A label after the last card is only a remark, as in "QC (waste)".
            elif token.label and (last_card is None or token.column < last_card):
                label, number, is_open = token, _number_in(token), False
            elif number is None:
                number = _number_in(token)
    return found


def _names_the_draw(tokens: Sequence[Token]) -> bool:
    """Whether this is a title such as "Klondike, draw 3", and not the heading of the stock."""
    return any(
        word.text.lower() == "draw" and after.text.lower() in ("1", "3", "one", "three")
        for word, after in pairwise(tokens)
    )


def _number_in(token: Token) -> int | None:
    digits = re.search(r"(?<![0-9])[0-9]{1,3}$", token.text)
    return int(digits[0]) if digits else None


def _by_part(card_groups: Sequence[CardGroup], sizes: Counter[Part]) -> dict[Part, list[CardGroup]]:
    parts: dict[Part, list[CardGroup]] = {part: [] for part in get_args(Part)}
    for label, group in groupby(card_groups, key=lambda card_group: card_group.label):
        part: Part = label.label if label and label.label else "layout"
        under = list(group)
        beside = [each for each in under if label and each.cards[0].line == label.line]
        # Solvers write "Freecells:" or "Talon: …" on a line, and then columns with no label.
        is_whole = not sizes[part] or (part == "stock" and len(_cards(beside)) == sizes[part])
        parts[part] += beside if is_whole else under
        if is_whole:
            parts["layout"] += under[len(beside) :]
    return parts


def _columns_as_dealt(card_groups: Sequence[CardGroup], dealt: Sequence[bytes]) -> list[Token]:
    """Puts the columns' cards in dealing order. Any beyond those stay as they are, at the end."""
    sizes, cards = [len(column) for column in dealt], _cards(card_groups)
    totals = accumulate(len(card_group.cards) for card_group in card_groups)
    needed = next((n for n, total in enumerate(totals, start=1) if total >= sum(sizes)), None)
    lines = card_groups[:needed]
    labelled = _labelled_columns(lines)
    groups = _in_their_order(labelled or lines)
    shape, rest = [len(group.cards) for group in groups], cards[len(_cards(lines)) :]
    if max(sizes) == 1:
        # Nothing can be mistaken here, and the base card may lead the columns with no label.
        return _cards(groups) + rest if labelled and shape == sizes else cards
    if shape == sizes:
        return _dealt_from(_cards(groups), dealt) + rest
    if not labelled:
        rows = [sum(size > row for size in sizes) for row in range(max(sizes))]
        numbers = [group.number for group in groups if group.number is not None]
        if shape == rows and numbers == sorted(numbers):
            return _cards(groups) + rest
        marked = _marked_columns(cards[: sum(sizes)], sizes, rows)
        if marked == sizes:
            return _dealt_from(cards[: sum(sizes)], dealt) + cards[sum(sizes) :]
        if not marked and (shape == [sum(sizes)] or _is_one_list(card_groups, max(sizes))):
            return cards
        shape = marked or shape
    raise BadDealError(
        f"The {'columns' if labelled else 'lines'} hold {_listed(shape)} cards, but this game's "
        f"columns start with {_listed(sizes)}. Give a line to each column or to each row, "
        "as they lay before the first move."
    )


def _labelled_columns(card_groups: Sequence[CardGroup]) -> list[CardGroup]:
    """Groups the cards under each label, if the labels name columns one by one."""
    columns = []
    for label, group in groupby(card_groups, key=lambda card_group: card_group.label):
        if not (label and label.names_a_column):
            return []
        columns.append(CardGroup(label, _number_in(label), _cards(list(group))))
    return columns if len(columns) > 1 else []


def _in_their_order(groups: Sequence[CardGroup]) -> Sequence[CardGroup]:
    """Sorts the groups by their numbers, if they are counted off from 0 or 1."""
    by_number = {group.number: group for group in groups}
    for counted in (range(len(groups)), range(1, len(groups) + 1)):
        if all(number in by_number for number in counted):
            return [by_number[number] for number in counted]
    return groups


def _marked_columns(cards: Sequence[Token], sizes: list[int], rows: list[int]) -> list[int] | None:
    """The lengths between some mark, such as | or an empty line, if they look meant as columns."""
    cuts_by_mark: dict[str, set[int]] = {}
    for index, (before, card) in enumerate(pairwise(cards), start=1):
        for mark in {*card.gap, card.gap, "\n" * (card.line - before.line)}:
            cuts_by_mark.setdefault(mark, set()).add(index)
    due = set(accumulate(sizes[:-1]))
    for cuts in sorted(cuts_by_mark.values(), key=lambda cuts: (len(cuts ^ due), sorted(cuts))):
        lengths = [end - start for start, end in pairwise([0, *sorted(cuts), len(cards)])]
        if lengths != rows and (len(cuts) == len(due) or len(cuts ^ due) <= _STRAY_MARKS):
            return lengths
    return None


def _is_one_list(card_groups: Sequence[CardGroup], longest_column: int) -> bool:
    """Whether the line breaks mean nothing: a card a line, or even lines too long for columns."""
    lengths = [len(card_group.cards) for card_group in card_groups]
    whole = lengths[:-1] or lengths
    is_even = max(lengths) - min(whole) <= _RAGGED
    return max(lengths) == 1 or (is_even and min(whole) > longest_column)


def _dealt_from(columns: Sequence[Token], dealt: Sequence[bytes]) -> list[Token]:
    """Puts in dealing order cards that are given column by column, each from the bottom up."""
    return [card for _, card in sorted(zip(b"".join(dealt), columns, strict=True))]


def _cards(card_groups: Sequence[CardGroup]) -> list[Token]:
    return [card for card_group in card_groups for card in card_group.cards]


def _listed(counts: Sequence[int]) -> str:
    return listed([str(count) for count in counts], most=12)
