"""What the search adds to the network, which is damaged here so that few deals can show it."""

from dataclasses import replace

import numpy as np
import pytest

import bowers
from bowers.arena.match import Match, Trial
from bowers.arena.stats import interval
from bowers.bots.instinct import inputs, network, weights
from bowers.games import GAMES
from bowers.kernel.rows import WIDTH, Rows
from tests.support import dealt


@pytest.fixture
def damage(tmp_path, monkeypatch):
    def change(game, head, how):
        table = weights.TrainedFor(game, 4)
        usual = weights.shipped(table).small_part()
        rows = np.array(usual.rows, np.int16).reshape(-1, WIDTH)
        row = inputs.HEAD(network.CALLING, head)
        rows[row] = how(rows[row])
        (tmp_path / table.file_name).write_bytes(replace(usual, rows=Rows("h", rows.tobytes())).to_bytes())
        monkeypatch.setenv("BOWERS_NETWORKS", str(tmp_path))

    return change


def test_search_beats_the_network_that_it_searches_with(damage):
    damage("euchre", network.ADVANTAGE, lambda head: head * (np.arange(WIDTH) % 4 == 0))
    match = Match("euchre", GAMES["euchre"].configure(4, None, {}), ("expert", "instinct"), "search")
    assert interval([match.play(Trial("deal", number)).value for number in range(120)])[0] > 0


def test_a_bid_is_held_to_the_conventions_by_its_measured_chance(damage):
    damage("five-hundred", network.MADE, lambda head: -np.abs(head) - 8)
    state = dealt("five-hundred", ["JH JD AH KH QH 9H 8H AS AC 5D", "", "", ""], preset="modern")
    view = state.view(0)
    assert bowers.bot("instinct", 1).choose(view) == "pass"
    assert bowers.bot("expert", 1).assess(view)[0].move.endswith("H")
