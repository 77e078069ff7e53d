"""Deals as people type, paste and save them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.cards import card_name, deal_code
from games.rules.catalogue.three_demons import THREE_DEMONS
from games.rules.catalogue.tripeaks import TRIPEAKS
from games.rules.errors import RulesError
from games.rules.typed import MAX_TYPED_BYTES, read_typed_deal, read_typed_deals
from tests.support.programs import ROOT

SAMPLES = ROOT / "tests" / "data" / "typed"
CODE = (SAMPLES / "ok-code.txt").read_text().strip()
CARDS = (SAMPLES / "ok-clean.txt").read_text().split()
CLEAN = " ".join(CARDS)
PEAKS, WASTE, STOCK = " ".join(CARDS[:28]), CARDS[28], " ".join(CARDS[29:])
DEMONS = THREE_DEMONS.standard.pack[::-1]
DEMONS_CODE = deal_code(DEMONS)
SYMBOLS = str.maketrans("CDHS", "♧♢♡♤")
SUIT_WORDS = {"C": "clubs", "D": "Diamonds", "H": "hearts", "S": "spades"}
RANK_WORDS = {"A": "Ace", "T": "ten", "J": "jack", "Q": "Queen", "K": "KING"}


def read(text, game=TRIPEAKS, options=None):
    return read_typed_deal(text.encode(), game, options)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("ok-*")), ids=lambda path: path.stem)
def test_every_good_sample_is_the_same_deal(sample):
    assert deal_code(read_typed_deal(sample.read_bytes(), TRIPEAKS).deal) == CODE


@pytest.mark.parametrize(
    ("sample", "named"),
    [
        ("card-twice", r"9C appears twice, as card 1 .* and card 52 .*Missing: KD\."),
        ("code-cut-off", "49 letters, not 52"),
        ("not-a-card", r"Card 8, '5X' at line 1, column 22, is not a card\. Missing: 5C\."),
        ("one-card-short", r"51 cards, not 52\. Missing: KD\."),
    ],
)
def test_every_bad_sample_has_its_mistake_named(sample, named):
    with pytest.raises(RulesError, match=named):
        read_typed_deal((SAMPLES / f"bad-{sample}.txt").read_bytes(), TRIPEAKS)


FORMS = {
    **{f"between {gap!r}": gap.join(CARDS) for gap in ["", ";", " | ", "-", "/", "\r", "\u3000"]},
    "quoted": ",".join(f'"{card}"' for card in CARDS),
    "a JSON list": json.dumps(CARDS),
    "numbered": "\n".join(f"{number}. {card}" for number, card in enumerate(CARDS, start=1)),
    "hollow suits": CLEAN.translate(SYMBOLS),
    "suit first": " ".join(card[::-1] for card in CARDS).translate(SYMBOLS),
    "spaced suits": ", ".join(" ".join(card) for card in CARDS).translate(SYMBOLS),
    "in words": ", ".join(f"{RANK_WORDS.get(r, r)} of {SUIT_WORDS[s]}" for r, s in CARDS),
    "wide letters": "".join(chr(ord(c) + 0xFEE0) if c != " " else c for c in CLEAN),
    "invisible marks": "\u200b ".join(CARDS),
    "terminal colours": " ".join(f"\x1b[1;31m{card}\x1b[0m" for card in CARDS),
    "labels": f"Peaks: {PEAKS}\nWaste: {WASTE}\nStock (23 cards): {STOCK}",
    "headings": f"Tableau\n{PEAKS}\n\nWaste\n{WASTE}\n\nStock\n{STOCK}",
    "labels out of order": f"Stock: {STOCK}\nWaste: {WASTE}\nPeaks: {PEAKS}",
    "headings out of order": f"Stock\n{STOCK}\nThe waste\n{WASTE}\nThe peaks\n{PEAKS}",
    "a remark": f"{PEAKS}\n{WASTE} (waste)\n{STOCK}",
    "a title that spells cards": f"Ah, saved as text\n{CLEAN}\nAs dealt",
    "a title with a card": f"The one that I lost on the 9C\n{CLEAN}",
    "a title with a pile": f"Stock ran out early\n{PEAKS}\nWaste: {WASTE}\n{STOCK}",
    "a dated title": f"Deal 2, 2026-03-01 9:45 (2nd try, 45s)\n{CLEAN}",
    "comments": f"# was 2C 3C\n{CLEAN} // not KD",
    "a titled code": f"My deal: {CODE}.",
    "a question": f"Can you win {CODE}?",
    "a wrapped code": f"{CODE[:30]}\r\n{CODE[30:]}",
    "a link": f"Try (https://cards.example/tripeaks/#{CODE}).",
    "an escaped link": f"https://cards.example/tripeaks/%23{CODE}",
    "a record": json.dumps({"game": "tripeaks", "deal": CODE}, indent=2),
}


@pytest.mark.parametrize("form", FORMS)
def test_other_ways_to_write_it(form):
    assert deal_code(read(FORMS[form]).deal) == CODE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_other_ways_to_save_it(encoding):
    assert deal_code(read_typed_deal(f"Café\n{CLEAN}".encode(encoding), TRIPEAKS).deal) == CODE


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "no cards"),
        ("Hello there", "no cards"),
        (f"Saved as text\n{CLEAN.replace('AS ', '')}", "Missing: AS"),
        (CLEAN.replace("5C", "5C 1H"), "Card 9, '1H'"),
        (CLEAN.replace("9C", "XC"), "Card 1, 'XC'"),
        (CLEAN.replace("QH", "queen"), "Card 42, 'queen'"),
        ("\n".join(CARDS).replace("QH", "QX"), "'QX' at line 42"),
        (f"{CLEAN} 2C", "53 cards, not 52. 2C appears twice"),
        ("Peaks,Waste,Stock\n9C,QC,4S\nJH,,7H", "Line 1 puts the piles side by side"),
        ("AC 2C", "2 cards, not 52. Missing: 3C, 4C, 5C, 6C, 7C and 45 more"),
        (f"https://cards.example/tripeaks/#{CODE[:9]}", "9 letters, not 52"),
        ("https://cards.example/tripeaks/daily/", "holds no deal"),
        (f"/tripeaks/#{CODE}&wrap=maybe", "wrap is true or false"),
        (f"{CODE[:-2]}??", "masked"),
        (f"{CODE}\n{CODE[::-1]}", "2 deals"),
        (CLEAN.ljust(MAX_TYPED_BYTES + 1), "at most 64 KB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(text, named):
    with pytest.raises(RulesError, match=named):
        read(text)


def test_a_link_brings_its_game_and_options():
    record = read(f"https://cards.example/three-demons/#{DEMONS_CODE}&relaxed=true.")
    assert (record.game, record.options, record.deal) == (THREE_DEMONS, {"relaxed": True}, DEMONS)
    assert read(f"/tripeaks/#{CODE}&wrap=false", options={"wrap": True}).options == {"wrap": True}


def test_three_decks_allow_three_of_a_card_and_no_more():
    names = [card_name(card) for card in DEMONS]
    assert read(" ".join(names), THREE_DEMONS).deal == DEMONS
    with pytest.raises(RulesError, match=r"KS appears 4 times.*has 3\. Missing: AC"):
        read(" ".join([*names[:-1], "KS"]), THREE_DEMONS)


def test_a_file_may_hold_a_deal_on_every_line():
    lines = [CLEAN, "", CODE[::-1], CLEAN.lower()]
    records = read_typed_deals("\n".join(lines).encode(), TRIPEAKS, {})
    assert [deal_code(record.deal) for record in records] == [CODE, CODE[::-1], CODE]
    with pytest.raises(RulesError, match="line 5: The deal has 51 cards"):
        read_typed_deals("\n".join([*lines, CLEAN[3:]]).encode(), TRIPEAKS, {})


@given(st.integers(0, len(CLEAN)), st.text(max_size=8) | st.text("10ſKİ♠ #&/?{\n", max_size=8))
def test_any_text_gives_a_whole_deal_or_a_named_mistake(at, noise):
    try:
        deal = read(CLEAN[:at] + noise + CLEAN[at:]).deal
    except RulesError:
        return
    assert sorted(deal) == list(TRIPEAKS.standard.pack)
