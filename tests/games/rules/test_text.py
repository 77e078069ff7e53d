"""Bytes become the text that was saved, or are refused."""

import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.text import NotTextError, decode

MARK = "\ufeff"
MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
#: A detector that weighs languages, or knows file signatures, misreads or refuses most of these.
WESTERN = [
    "",
    "7",
    "#6",
    "#46\n",
    "Jeu n° #5466",
    "9c, jh, 4c, 8d, 6s, 3s",
    "é\n7d–4d–7s–6d–6h–ah–tc café",
    "9C\xa0JH\xa04C “won” …",
    "BMACDEFGHIJKLNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
    "MZABCDEFGHIJKLNOPQRSTUVWXYabcdefghijklmnopqrstuvwxyz",
    "\x1b[31m8H\x1b[0m 9C\r\n\x1a",
    "# coding: cp1252\nCafé",
]
SYMBOLS = [
    "♠9 ♥J",
    "“Mine”\n9C",
    "Моя\n9C",
    "一局\n9♣",
    "A♠",
    "9♣️\xa0J♥️\xa04♣️\xa08♦️",
    "J♥3♠2♠7♣J♣K♣Q♦" * 400,
    "Deal 🃏 Моя 日本語\n９ｃ",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", WESTERN + SYMBOLS, ids=lambda text: text[:12])
def test_unicode_needs_no_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", WESTERN, ids=lambda text: text[:12])
def test_windows_1252_is_read(text):
    assert decode(text.encode("cp1252")) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters=f"\0{MARK}")))
def test_any_text_is_read_in_utf_8_or_after_a_mark(text):
    assert decode(text.encode()) == text
    for encoding in MARKED:
        assert decode((MARK + text).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_too_large_to_be_sampled_whole_is_read_to_its_end(encoding):
    text = "9C JH 4C\n" * 1_200_000 + "café\n"
    is_same = decode(text.encode(encoding)) == text  # A failure would print a huge difference.
    assert is_same


@pytest.mark.parametrize(
    "data",
    [
        bytes(64),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        gzip.compress(b"9C JH 4C", mtime=0),
        random.Random(1).randbytes(2000),
        b"9C JH\0 4C",
        b"9C \x81\x8d",
        "9C JH 4C".encode("utf-16")[:-1],
    ],
    ids=["zeros", "image", "archive", "noise", "a zero", "no encoding", "cut in a letter"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(NotTextError, match="not text"):
        decode(data)
