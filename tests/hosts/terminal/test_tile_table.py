"""Eureka's board in the terminal: every tile stands under its number, whatever the script."""

import re

import pytest

import bowers
from bowers.hosts.terminal.screen import Screen
from bowers.hosts.terminal.tile_table import draw_tiles


def drawn(capsys, sentence):
    view = bowers.new("eureka", 2, seed=1, sentence=sentence).view(0)
    draw_tiles(Screen(), view, view.table, ["Ann", "Ben"])
    return capsys.readouterr().out


@pytest.fixture(autouse=True)
def _plain(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")


@pytest.mark.parametrize(
    ("sentence", "numbers", "letters"),
    [
        ("Tea in the parlor", " 1  2  3 ", " t  e  a "),
        ("가는 말이 고와야 오는 말이", "  1   2   3 ", " 가  는  말 "),
        ("किताब पढ़ना अच्छा है न", "   1    2    3 ", "  कि   ता    ब "),
        ("שלום עולם טוב", " 1  2  3 ", " ש \u200e ל \u200e ו \u200e"),
    ],
    ids=["English", "Korean", "Hindi", "Hebrew"],
)
def test_a_slot_is_as_wide_as_the_widest_letter(capsys, sentence, numbers, letters):
    aim, _, slots, tiles, *_ = drawn(capsys, sentence).split("\n")
    assert aim == f"Be the first to spell: {sentence.lower()}"
    assert slots[12:].startswith(numbers)
    assert tiles[12:].startswith(letters)


def test_a_terminal_is_told_where_a_letter_with_signs_ends(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert re.findall(r"\x1b\[(\d+)G", drawn(capsys, "किताब पढ़ना अच्छा है न"))[:3] == ["18", "23", "38"]
