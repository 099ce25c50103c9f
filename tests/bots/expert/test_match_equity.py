"""The chance of the game, against whole games that the network plays."""

from array import array
from dataclasses import replace

import pytest

from benchmarks.chances import foretold_and_won
from bowers.bots.instinct import inputs, weights
from bowers.games import GAMES
from bowers.kernel.rows import WIDTH, Rows

GAMES_PLAYED = 2500
WITHIN = 0.045
"""Three points, and a standard error and a half of the share of games won."""


@pytest.mark.parametrize(
    ("game", "scores", "options"),
    [
        ("euchre", (9, 9) * 2, {}),
        ("euchre", (9, 7) * 2, {}),
        ("euchre", (3, 6) * 2, {}),
        ("euchre", (12, 11) * 2, {"win_by_two": True}),
        ("euchre", (2, 0) * 2, {"target": 0, "deals": 4}),
        ("euchre", (8, 4, 6), {}),
        ("five-hundred", (460, -200) * 2, {}),
        ("five-hundred", (200, -100) * 2, {}),
        ("five-hundred", (-300, 0) * 2, {}),
        ("five-hundred", (-460, 400) * 2, {}),
        ("five-hundred", (400, 200, 0), {}),
        ("five-hundred", (200, 0, -200), {}),
        ("five-hundred", (400, 100, 100, -100, 0), {}),
        ("five-hundred", (400, 0, -200) * 2, {"three_pairs": True}),
        ("bid-euchre", (28, 20) * 2, {}),
        ("bid-euchre", (31, 26) * 2, {}),
        ("bid-euchre", (26, 31) * 2, {}),
        ("call-ace", (8, 5, 5, 2), {}),
        ("ecarte", (2, 4), {}),
    ],
)
def test_it_foretells_how_often_a_score_wins(game, scores, options):
    found = GAMES[game]
    chosen = found.configure(len(scores), found.usual_preset, options)
    foretold, won = foretold_and_won(found, chosen, scores, GAMES_PLAYED)
    assert foretold == pytest.approx(won, abs=WITHIN)
    sides = len(found.table(chosen, 1, 0, scores).teams)
    assert abs(won - 1 / sides) > 0.05, "the score matters"


@pytest.mark.parametrize(
    ("preset", "scores"), [("classic", (0, 490)), ("classic", (490, -250)), ("american", (540, 450))]
)
def test_it_holds_under_the_other_presets(preset, scores):
    game = GAMES["five-hundred"]
    foretold, won = foretold_and_won(game, game.configure(4, preset, {}), scores * 2, GAMES_PLAYED)
    assert foretold == pytest.approx(won, abs=WITHIN)


def test_a_side_near_the_game_is_outbid_so_often_that_its_lead_is_worth_little():
    game = GAMES["five-hundred"]
    foretold, won = foretold_and_won(game, game.configure(4, "modern", {}), (420, 100) * 2, GAMES_PLAYED)
    assert foretold == pytest.approx(won, abs=WITHIN)
    assert 0.5 < won < 0.6


@pytest.mark.quick
def test_a_users_network_that_knows_no_chances_borrows_them(tmp_path, monkeypatch):
    table = weights.TrainedFor("five-hundred", 3)
    packaged = weights.shipped(table)
    older = Rows("h", packaged.rows[: inputs.RACE_TO_GO.first * WIDTH])
    older += array("h", bytes(2 * (inputs.SMALL_ROWS * WIDTH - len(older))))
    head = inputs.HEAD(5, 0) * WIDTH
    older[head : head + WIDTH] = array("h", bytes(2 * WIDTH))
    (file := tmp_path / table.file_name).write_bytes(replace(packaged, rows=Rows("h", older)).to_bytes())
    monkeypatch.setenv("BOWERS_NETWORKS", str(tmp_path))
    assert (packaged.knows_chances, weights.read(file).knows_chances) == (True, False)
    assert weights.shipped(table).rows == packaged.rows[: inputs.SMALL_ROWS * WIDTH]
