"""Splits typed text into cards, the labels of piles, and other words."""

import re
from collections.abc import Iterator, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from games.rules.cards import RANKS, SUITS, Card, card_of

#: What a label can name, in the order that they are dealt.
Part: TypeAlias = Literal["foundations", "cells", "layout", "reserve", "waste", "stock"]

_LABELS: Final[dict[Part, str]] = {
    "foundations": "foundation foundations founds base",
    "cells": "cell cells freecells fc",
    "layout": "peaks tips pyramid row rows tableau layout board table column columns",
    "reserve": "reserve demon",
    "waste": "waste discard",
    "stock": "stock talon draw",
}
_PART_NAMED: Final = {word: part for part, words in _LABELS.items() for word in words.split()}

_SUIT_SYMBOLS: Final = dict(zip("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS", strict=True))
_RANKS_IN_WORDS: Final = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_RANK_WORDS: Final = dict(zip(_RANKS_IN_WORDS.split(), RANKS, strict=True))
_RANK: Final = "10|[2-9ATJQK]"
_SYMBOL: Final = f"[{''.join(_SUIT_SYMBOLS)}]"
_SUIT: Final = f"[{SUITS}]|{_SYMBOL}"
_SPACED_SUIT: Final = rf"(?:club|diamond|heart|spade)s?|{_SUIT}"
_ENDS: Final = r"(?![^\W_])"
_CARD: Final = re.compile(f"({_RANK})({_SUIT})", re.IGNORECASE | re.ASCII)
# "Pile 3" is a column, but "stock pile 3" is not.
_NUMBERED_COLUMN: Final = r"(?:(?:col|column|cascade|tableau|(?<![a-z] )(?:pile|stack)) ?#?|t)\d\d?"
_COLUMN_LABEL: Final = re.compile(f"column|{_NUMBERED_COLUMN}", re.IGNORECASE)
_TOKEN: Final = re.compile(
    rf"(?P<rank>{_RANK}|{'|'.join(_RANK_WORDS)}) (?:of )?(?P<suit>{_SPACED_SUIT}){_ENDS}"
    rf"|(?P<first_suit>{_SYMBOL})(?P<then_rank>{_RANK}){_ENDS}"
    rf"|{_NUMBERED_COLUMN}{_ENDS}(?! ?(?:of )?(?:{_SPACED_SUIT}){_ENDS})"
    rf"|(?:[^\W_]|{_SYMBOL})+|\?\?",
    re.IGNORECASE,
)
_COMMENT: Final = re.compile(r"(?:^|\s)(?:#(?!\d)|//).*|https?://\S+")
_NEARLY_A_CARD: Final = re.compile(rf"\d\d?(?:[A-Z]|{_SYMBOL})|[JQK][A-Z]|\?\?", re.IGNORECASE)
_ALSO_WORDS: Final = ("as", "ah", "ad")


class Token(NamedTuple):
    text: str
    card: Card | None
    line: int
    column: int
    #: What lies between it and the token before it on its line.
    gap: str = ""

    @property
    def where(self) -> str:
        return f"line {self.line}, column {self.column}"

    @property
    def is_word(self) -> bool:
        return self.card is None and len(self.text) > 1 and self.text.isalpha()

    @property
    def is_nearly_a_card(self) -> bool:
        return _NEARLY_A_CARD.fullmatch(self.text) is not None

    @property
    def names_a_column(self) -> bool:
        return _COLUMN_LABEL.fullmatch(self.text) is not None

    @property
    def label(self) -> Part | None:
        return "layout" if self.names_a_column else _PART_NAMED.get(self.text.lower())


def lines_of(text: str) -> list[list[Token]]:
    """The tokens of each line that has any."""
    if not re.search(rf"\bA(?:[CD]\b|{_SYMBOL})|\bace of", text, re.IGNORECASE):
        # Some programs write an Ace as 1. Beside an A, it is more likely a slip for 10.
        text = re.sub(rf"\b1(?=[{SUITS}]\b)", "A", text, flags=re.IGNORECASE)
    numbered = enumerate(text.splitlines(), start=1)
    return [found for n, line in numbered if (found := [*_tokens(_COMMENT.sub("", line), n)])]


def is_prose(tokens: Sequence[Token]) -> bool:
    """Whether a line is a title or a note, rather than cards or a pile's label."""
    cards = [token.text.lower() for token in tokens if token.card is not None]
    labels = {token.label for token in tokens} - {None}
    words = [token for token in tokens if token.is_word and token.label is None]
    if not cards:
        is_heading = len(labels) == 1 and len(words) <= 1
        return not (is_heading or all(token.is_nearly_a_card for token in tokens))
    if labels and tokens[-1].card is not None and len(words) <= 2:
        return False
    return len(words) > 2 * len(cards) or (bool(words) and set(cards) <= set(_ALSO_WORDS))


def listed(names: Sequence[str], most: int = 6) -> str:
    """Joins names for a message, as in "2C, 3C and 4C"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _tokens(line: str, number: int) -> Iterator[Token]:
    end = 0
    for match in _TOKEN.finditer(line):
        text, column, gap = match[0], match.start() + 1, line[end : match.start()]
        end = match.end()
        if rank := match["rank"] or match["then_rank"]:
            yield Token(
                text, _card(rank, match["suit"] or match["first_suit"]), number, column, gap
            )
        elif _CARD.sub("", text):
            yield Token(text, None, number, column, gap)
        else:  # One card, or several with nothing between them.
            for card in _CARD.finditer(text):
                yield Token(card[0], _card(card[1], card[2]), number, column + card.start(), gap)
                gap = ""


def _card(rank: str, suit: str) -> Card | None:
    rank, suit = _RANK_WORDS.get(rank.upper(), rank.upper()).replace("10", "T"), suit[0].upper()
    suit = _SUIT_SYMBOLS.get(suit, suit)
    return card_of(RANKS.index(rank), SUITS.index(suit)) if rank in RANKS else None
