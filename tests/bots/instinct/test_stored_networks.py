"""A network that a user trained with a release. Never regenerate these files.

`format-1.jsonl` has what that release made of each call, discard and lead with it.
`format-2.net` is the same network, with a deep part of zeros so that it names every feature of its format.
"""

import gzip
import json
from itertools import takewhile
from pathlib import Path

import pytest

import bowers
from bowers.bots.instinct import Instinct, inputs, weights
from bowers.bots.instinct.evaluation import evaluate_moves, move_numbers, sampled_deal
from bowers.bots.instinct.planes import from_planes, to_planes
from bowers.kernel.rows import WIDTH

STORED = Path(__file__).with_name("stored")
CASES = [json.loads(line) for line in (STORED / "format-1.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("name", ["format-1.net", "format-2.net"])
def test_it_gives_the_figures_that_it_gave(name):
    bot = Instinct(1, STORED / name)
    for case in CASES:
        state = bowers.new(
            "euchre", preset="british", seed=case["seed"], lone_march=5, no_trump=case["no_trump"]
        )
        for move in case["moves"]:
            state = state.play(move)
        deal = sampled_deal(view := state.view(state.turn))
        evaluations, unit = evaluate_moves(deal, bot.weights_for(view)), deal.rules.usual_points
        points = {move: unit * evaluations[number].points for move, number in move_numbers(deal).items()}
        assert points == pytest.approx(case["points"], abs=1e-6)
    assert len(CASES) > 80


def stored_with(file, change):
    """The file, after a change to its features and their rows."""
    header, rows = gzip.decompress(weights.read(STORED / "format-1.net").to_bytes()).split(b"\n", 1)
    about = json.loads(header)
    about["features"], rows = change(about["features"], bytes(from_planes(rows)))
    file.write_bytes(gzip.compress(json.dumps(about).encode() + b"\n" + to_planes(rows), 1))
    return file


def test_a_feature_that_a_file_lacks_is_zeros_and_the_order_does_not_matter(tmp_path):
    head, last = inputs.HEAD, inputs.CHOICE_CARDS

    def change(features, rows):
        features = {name: features[name] for name in takewhile(last.name.__ne__, features)}
        features[head.name] = features.pop(head.name)
        return features, rows[2 * WIDTH * head.size : 2 * WIDTH * last.first] + rows[: 2 * WIDTH * head.size]

    whole, lacking = (
        weights.read(STORED / "format-1.net"),
        weights.read(stored_with(tmp_path / "a.net", change)),
    )
    assert lacking.rows[: WIDTH * last.first] == whole.rows[: WIDTH * last.first]
    assert any(whole.rows[WIDTH * last.first :])
    assert not any(lacking.rows[WIDTH * last.first :])
    assert lacking.table == whole.table


@pytest.mark.parametrize("change", [{"of a later version": [1]}, {"head": [3, 5]}])
def test_a_file_with_a_feature_that_this_version_lacks_is_refused(tmp_path, change):
    with pytest.raises(bowers.BadOptions, match="not a network that this version can read"):
        weights.read(stored_with(tmp_path / "a.net", lambda features, rows: (features | change, rows)))
