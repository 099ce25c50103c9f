"""Observation version 1 and its action numbers are the first release's, at tables that it could set.

The digests were made by running this file as a script against that release. They are never remade.
"""

import hashlib
import json
from random import Random

import pytest

import bowers
from bowers.rl.encoding import Encoding

EXCHANGES = {"going_under": True, "partners_best": True, "defend_alone": True}
CUSTOMS = {"joker": True, "pack": 28, "no_trump": True, "canadian_loner": True, "loner_lead": "loner"}
TABLES = [
    ("euchre", 2, "classic", {}, "bdbe9db18dc3"),
    ("euchre", 3, "modern", {"joker": True, "no_trump": True}, "926f753fdc27"),
    ("euchre", 4, "modern", {}, "edfe5cdcce18"),
    ("euchre", 4, "modern", EXCHANGES, "1a3ebe60ce39"),
    ("euchre", 4, "classic", CUSTOMS, "14e83ab6bc92"),
    ("seven-hand", 7, "classic", {}, "43d5ef0e3c61"),
    ("call-ace", 4, "classic", {}, "e208798a98b1"),
    ("call-ace", 6, "classic", {}, "65884f9a170b"),
    ("five-hundred", 3, "classic", {}, "3c93d89b2265"),
    ("five-hundred", 3, "modern", {}, "f163c87ad95b"),
    ("five-hundred", 4, "classic", {"misere": True}, "8b599b7c6f43"),
    ("five-hundred", 4, "modern", {}, "f7ff7186a85b"),
    ("ecarte", 2, "classic", {}, "50a512d78f4c"),
    ("ecarte", 2, "classic", {"ace_high": True, "revokes": True}, "46844c2f40c6"),
    ("eureka", 3, "classic", {}, "50c6dd410f34"),
    ("eureka", 2, "classic", {"draw": "named"}, "d95f085399e3"),
]


def digest(game, players, preset, options):
    """Of the actions, and of every seat's observation and mask at each of 200 random moves."""
    rng, state = Random(1), bowers.new(game, players, preset, 1, **options)
    encoding = Encoding(state.view(0), version=1)
    seen = hashlib.sha256(json.dumps([encoding.actions, encoding.shapes]).encode())
    for move in range(200):
        for view in map(state.view, range(players)):
            seen.update(encoding.observe(view).astype("<f4").tobytes() + encoding.mask(view).tobytes())
        if state.over:
            state = bowers.new(game, players, preset, move, **options)
        else:
            passes = "pass" in state.legal and rng.random() < 0.6
            state = state.play("pass" if passes else rng.choice(sorted(state.legal)))
    return seen.hexdigest()[:12]


@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table[0]}-{table[1]}")
def test_version_1_is_as_it_was_released(table):
    assert digest(*table[:4]) == table[4]


if __name__ == "__main__":
    for table in TABLES:
        print(digest(*table[:4]))
