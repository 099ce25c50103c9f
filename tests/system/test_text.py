"""Bytes to text, where there is too little of it to judge as prose."""

import pytest

from bowers.system.text import decode

WESTERN = ["José", "Zoë\n", "É", "Seán Ó Sé\nJosé Núñez", "• É\n• Éloïse", "“Ace” – ½ €5…", "Ann", ""]
ANY = ["1. Ann ✓", "É\nÈve\nJoão", "骋贺棘涣" * 5, "🃏", "# coding: cp1252\nZoë"]


@pytest.mark.parametrize("text", WESTERN)
def test_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode(encoding):
    for text in filter(None, WESTERN + ANY):
        assert decode(text.encode(encoding)) == text
        assert decode(f"\ufeff{text}".encode("utf-16-be")) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_not_guessed_at(encoding):
    assert decode('names = ["José"]'.encode(encoding)) is None
