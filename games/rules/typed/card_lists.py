"""Picks the cards of a deal out from among titles, labels and separators.

A deal must use its whole pack, so a stray word can be passed over without risk. The two real
risks are a word that spells a card, such as "as" in a title, and piles given out of order.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Final

from games.rules.cards import Card, Deal, card_name
from games.rules.errors import BadDealError, quoted
from games.rules.family import Rules
from games.rules.typed.piles import in_dealing_order, in_progress_error
from games.rules.typed.tokens import Token, is_prose, lines_of, listed

#: How fc-solve writes a foundation that has been started, as in "Foundations: H-0 C-2".
_STARTED_FOUNDATION: Final = re.compile(r"(?<![\w-])[CDHS]-(?:10|[1-9ATJQK])(?![\w-])")


class CardList:
    """The cards found in typed text."""

    def __init__(self, text: str) -> None:
        self._text = text
        lines = lines_of(text)
        _refuse_piles_side_by_side(lines)
        self._lines = [tokens for tokens in lines if not is_prose(tokens)]
        self._tokens: list[Token] = []
        #: What is not a card but stands where one might, with the number that it would have had.
        self._strays: list[tuple[int, Token]] = []
        for tokens in self._lines:
            first = next((token.column for token in tokens if token.card is not None), None)
            for token in tokens:
                if token.card is not None:
                    self._tokens.append(token)
                elif not token.label and (token.is_nearly_a_card or _may_be_mistyped(token, first)):
                    self._strays.append((len(self._tokens) + 1, token))
        #: In the order that they are written.
        self.cards = _cards_of(self._tokens)

    def deal_of(self, rules: Rules) -> Deal:
        """The deal, if these are exactly the game's cards. Otherwise raises BadDealError."""
        self._check(rules.pack)
        return _cards_of(in_dealing_order(self._lines, rules))

    def _check(self, pack: Deal) -> None:
        deal = self.cards
        if not deal:
            raise BadDealError("There are no cards here. Write them like 9C, 10h or Q♠.")
        missing, surplus = Counter(pack) - Counter(deal), Counter(deal) - Counter(pack)
        if missing and (started := _STARTED_FOUNDATION.search(self._text)):
            raise in_progress_error(len(self._text[: started.end()].splitlines()), "foundations")
        nearly = [stray for stray in self._strays if stray[1].is_nearly_a_card]
        strays = nearly or (self._strays if len(deal) < len(pack) else [])
        problems = []
        if strays and (missing or 1 < strays[0][0] <= len(deal)):
            number, token = strays[0]
            problems.append(f"Card {number}, {quoted(token.text)} at {token.where}, is not a card.")
        elif len(deal) != len(pack):
            problems.append(f"The deal has {_cards(len(deal))}, not {len(pack)}.")
        if surplus:
            problems.append(self._too_often(next(iter(surplus)), pack))
        if missing:
            names = [card_name(card) for card in sorted(missing.elements())]
            problems.append(f"Missing: {listed(names)}.")
        if problems:
            raise BadDealError(" ".join(problems))

    def _too_often(self, card: Card, pack: Deal) -> str:
        mentions = [
            f"card {number} ({token.where})"
            for number, token in enumerate(self._tokens, start=1)
            if token.card == card
        ]
        held = pack.count(card)
        if not held:
            return f"{card_name(card)}, given as {listed(mentions)}, is not in this game."
        times = "twice" if len(mentions) == 2 else f"{len(mentions)} times"
        return f"{card_name(card)} appears {times}, as {listed(mentions)}, but the game has {held}."


def _cards_of(tokens: Sequence[Token]) -> Deal:
    return bytes(token.card for token in tokens if token.card is not None)


def _refuse_piles_side_by_side(lines: Sequence[Sequence[Token]]) -> None:
    """Refuses a sheet with a column for each pile. Read by rows, it would pass for another deal."""
    for heading, first, second in zip(lines, lines[1:], lines[2:], strict=False):
        labels = {token.label for token in heading}
        has_cards = first[0].card is not None and second[0].card is not None
        is_sheet = has_cards and len(second) <= len(first) == len(heading)
        if is_sheet and len(labels) > 1 and None not in labels:
            raise BadDealError(
                f"Line {heading[0].line} puts the piles side by side. Give each its own lines."
            )


def _may_be_mistyped(token: Token, first_card: int | None) -> bool:
    """Whether a token may be a mistyped card: on a line of cards, all but a line's number."""
    if first_card is None:
        return False
    return token.column > first_card or (len(token.text) == 2 and not token.text.isdigit())


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
