"""Whatever the page shows of an option is in a player's words, and a program is still told its name."""

import re
from itertools import product

import pytest

import bowers
from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.app.protocol.messages import NewTable
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms import catalogue
from bowers.hosts.server.bot_pool import BotPool
from tests.support import PLAIN_TABLES

pytestmark = pytest.mark.quick

BOTS = BotPool(DEFAULT_LIMITS)
CATALOGUE = catalogue.catalogue(BOTS, DEFAULT_LIMITS)["games"]
PROGRAM_WORDS = re.compile(r"\w_\w|\b(?:true|false|none|null|int|bool|str)\b")


def values_of(option):
    """Every choice, or else the edges of the range and what lies just past them."""
    if option["type"] == "bool":
        return [False, True]
    if option["choices"]:
        return option["choices"]
    if option["type"] == "int":
        return [option["min"] - 1, option["min"], option["max"], option["max"] + 1]
    return ["", "4 score and seven years", "long " * 100]


@pytest.mark.parametrize("game", CATALOGUE, ids=lambda game: game["name"])
def test_labels_values_and_helps(game):
    for option in game["options"]:
        names = option["value_labels"]
        for text in (option["label"], option["help"], *names.values()):
            assert not text[0].islower(), text
            assert not PROGRAM_WORDS.search(text), text
        assert set(names) >= {str(choice) for choice in option["choices"] or ()}
        assert option["min"] != 0 or "0" in names


@pytest.mark.parametrize("game", CATALOGUE, ids=lambda game: game["name"])
def test_refusals(game):
    refused = 0
    tables = [table[1:3] for table in PLAIN_TABLES if table[0] == game["name"]]
    for option, (players, preset) in product(game["options"], tables):
        for value in values_of(option):
            chosen = {option["name"]: value}
            try:
                catalogue.settings_for(
                    NewTable(game=game["name"], players=players, preset=preset, options=chosen), BOTS
                )
                continue
            except Refusal as refusal:
                said = refusal.to_json()
            refused += 1
            assert not PROGRAM_WORDS.search(said["message"]), said
            assert option["label"].lower() in said["message"].lower()
            assert said.get("option", "sentence") == option["name"]
            with pytest.raises(bowers.BadOptions, match=option["name"]):
                bowers.new(game["name"], players, preset, **chosen)
    assert refused
