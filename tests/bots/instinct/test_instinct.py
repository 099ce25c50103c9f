"""The network as a bot."""

import gzip
import subprocess
import sys
from array import array
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

import bowers
from bowers.arena.match import Match, Trial
from bowers.arena.stats import interval
from bowers.bots.instinct import Instinct, inputs, network, outputs, play_features, weights
from bowers.bots.instinct.evaluation import evaluate_moves, move_numbers, sampled_deal
from bowers.core.state import unpack
from bowers.core.table import Kind
from bowers.games import GAMES
from bowers.kernel.replay import replay
from bowers.kernel.rows import Rows
from bowers.train.remake import RECIPES
from tests.bots.tables import decisions
from tests.support import CARD_GAMES, PLAIN_TABLES, dealt

TABLES = {"euchre": 20, "five-hundred": 8}


def test_every_table_has_a_network_and_a_recipe_and_they_are_small():
    rules = [
        (GAMES[name], GAMES[name].configure(*table)) for name, *table in PLAIN_TABLES if name in CARD_GAMES
    ]
    tables = {weights.trained_for(*each) for each in rules}
    assert {recipe.table for recipe in RECIPES} == tables
    assert all(weights.shipped(table).table == table for table in tables)
    assert sum(len(file.read_bytes()) for file in weights.SHIPPED.iterdir()) < 8_000_000


def by_move(replayed, net):
    evaluations = evaluate_moves(replayed, net)
    return {move: evaluations[number] for move, number in move_numbers(replayed).items()}


@pytest.mark.long
@pytest.mark.parametrize("name", CARD_GAMES)
def test_the_network_thinks_the_same_wherever_the_unseen_cards_are(name):
    for view in decisions(name, TABLES.get(name, 3)):
        setup, (table, cards) = unpack(view.sample(Random(7)))
        net = weights.shipped_for(view)
        assert by_move(replay(setup.game, table, cards), net) == by_move(sampled_deal(view), net)
        estimates = Instinct(1).assess(view)
        assert sorted(each.move for each in estimates) == sorted(view.legal)
        assert Instinct(1).choose(view) == Instinct(1).explain(view).move == estimates[0].move


def test_each_feature_keeps_to_rows_of_its_own_whatever_it_is_given():
    assert len({feature.name for feature in inputs.FEATURES}) == len(inputs.FEATURES)
    rows = []
    for feature in inputs.FEATURES:
        firsts = [feature(*values) for values in product(*(range(size) for _, size in feature.ranges))]
        assert {feature(*[wild] * len(feature.ranges)) for wild in (-1, 999)} == {firsts[-1]}
        rows += [first + more for first in firsts for more in range(feature.span)]
    assert rows == list(range(inputs.ROWS))


def test_a_ruff_is_told_from_an_underruff_in_every_suit():
    for trumps, plain in permutations("SHDC", 2):
        hands = [f"A{plain} K{plain}", f"Q{trumps} A{trumps} K{trumps} T{trumps} 9{trumps}", "", ""]
        state = dealt("euchre", hands, f"J{trumps}", f"order, discard J{trumps}, A{plain}")
        replayed, work = sampled_deal(state.view(1)), network.Description()
        play_features.describe(replayed.rules, replayed.deal, replayed.deal.hands[1], work)
        ranks = [row - inputs.CARD_RANK.first for row in work.rows[: work.length]]
        deeds = {rank // (7 * 3) for rank in ranks if 0 <= rank < inputs.CARD_RANK.size}
        assert deeds == {inputs.RUFF}


def test_the_joker_is_valued_as_the_bower_that_it_touches():
    state = dealt("euchre", ["JK JH 9S 9C TD", "", "", "AS"], "AH", "order, discard AS", joker=True)
    values = {each.move: each.value for each in Instinct(1).assess(state.view(0))}
    assert values["JK"] == values["JH"]


@pytest.mark.compiles
@pytest.mark.parametrize("name", CARD_GAMES)
def test_compiled_it_gives_the_very_same_numbers(name):
    from bowers.bots.instinct.compiled_outputs import in_a_kernel

    for view in decisions(name, TABLES.get(name, 3) // 2):
        deal, net = sampled_deal(view), weights.shipped_for(view)
        assert in_a_kernel(deal, net) == outputs.in_python(deal, net) != []


@pytest.mark.subprocess
def test_it_plays_every_game_with_the_standard_library_alone():
    script = """
import sys
sys.modules.update(numba=None, numpy=None)
import bowers
for name in bowers.games.GAMES:
    state, bot = bowers.new(name, seed=1), bowers.bot("instinct", 1)
    while not state.over and state.deal == 1:
        state = state.play(bot.choose(state.view(state.turn)))
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.long
@pytest.mark.parametrize(
    ("better", "worse", "deals"), [("instinct", "steady", 450), ("steady", "novice", 50)]
)
def test_the_levels_are_apart(better, worse, deals):
    """The margins are about 25 and 90 points a deal. Each match is long enough for four standard errors."""
    match = Match("five-hundred", GAMES["five-hundred"].configure(4, "modern", {}), (better, worse), "levels")
    assert interval([match.play(Trial("deal", number)).value for number in range(deals)])[0] > 0


def test_a_novice_seldom_lays_away_an_ace_or_a_king():
    laid_away = []
    for seed in range(50):
        state = bowers.new("five-hundred", 4, "modern", seed, deals=1)
        while not state.over and (view := state.view(state.turn)).kind is not Kind.PLAY:
            state = state.play(
                move := bowers.bot("book" if view.kind is Kind.BID else "novice", seed).choose(view)
            )
            if move.startswith("discard") and not view.contract.misere:
                laid_away.append(move.split()[1][0])
    assert len(laid_away) > 100
    assert sum(rank in "AK" for rank in laid_away) < len(laid_away) / 14


def test_it_leads_the_top_of_touching_cards_and_follows_with_the_lowest():
    hands = ["JH JD AH KH QH", "AS KS QS JS TS", "", ""]
    state = dealt("euchre", hands, "AC", "pass, pass, pass, pass, make H")
    assert Instinct(1).choose(state.view(0)) == "JH"
    assert Instinct(1).choose(state.play("JH").view(1)) == "TS"


def test_a_users_network_is_seated_by_its_file_or_by_its_folder(tmp_path, monkeypatch):
    view = dealt("euchre", ["JH JD AH KH AS", "", "", ""], "9H").view(0)
    usual = weights.shipped_for(view)
    perverse = Rows("h", usual.rows[: inputs.SMALL_ROWS * 64])
    head = inputs.HEAD(network.CALLING, network.ADVANTAGE)
    heads = slice(head * 64, (head + 1) * 64)
    perverse[heads] = array("h", [-weight for weight in perverse[heads]])
    (file := tmp_path / "euchre-4.net").write_bytes(replace(usual, rows=perverse).to_bytes())
    assert (Instinct(1).choose(view), Instinct(1, file).choose(view)) == ("order alone", "pass")
    other = dealt("euchre", ["JH JD AH KH AS", "", ""], "9H").view(0)
    assert Instinct(1, file).choose(other) == "order", "at another table it has the shipped one"
    monkeypatch.setenv("BOWERS_NETWORKS", str(tmp_path))
    assert Instinct(1).choose(view) == "pass"
    monkeypatch.setenv("BOWERS_NETWORKS", str(tmp_path / "missing"))
    with pytest.raises(bowers.BadOptions, match="not a folder"):
        Instinct(1).choose(view)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"words",
        gzip.compress(b"[]\n"),
        gzip.compress(b'{"format": 1}\n'),
        gzip.compress(bytes(10**7))[:-9],
    ],
    ids=["empty", "text", "no header", "no rows", "cut short"],
)
def test_a_file_that_is_no_network_is_named(tmp_path, content):
    (file := tmp_path / "ours.net").write_bytes(content)
    with pytest.raises(bowers.BadOptions, match="is not a network"):
        Instinct(1, file)
    with pytest.raises(bowers.BadOptions, match="No such file"):
        Instinct(1, tmp_path / "missing.net")
