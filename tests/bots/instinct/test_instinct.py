"""The network as a bot."""

import gzip
import subprocess
import sys
from array import array
from dataclasses import replace
from random import Random

import pytest

import bowers
from bowers.arena.match import Match, Trial
from bowers.arena.stats import interval
from bowers.bots.instinct import Instinct, network, policy, weights
from bowers.bots.instinct.evaluation import evaluate_moves, sampled_deal
from bowers.bots.instinct.play_penalties import PLAY_PENALTY, annoys_partner
from bowers.core.state import unpack
from bowers.core.table import Kind
from bowers.games import GAMES
from bowers.kernel.replay import replay
from bowers.train.remake import RECIPES
from tests.bots.tables import decisions
from tests.support import CARD_GAMES, dealt

TABLES = {"euchre": 20, "five-hundred": 8}


def test_every_table_has_a_network_and_a_recipe_and_they_are_small():
    tables = {(name, players) for name in CARD_GAMES for players in GAMES[name].players}
    assert {(recipe.game, recipe.players) for recipe in RECIPES} == tables
    assert all((weights.shipped(*table).game, weights.shipped(*table).players) == table for table in tables)
    assert sum(len(file.read_bytes()) for file in weights.SHIPPED.iterdir()) < 8_000_000


@pytest.mark.long
@pytest.mark.parametrize("name", CARD_GAMES)
def test_the_network_thinks_the_same_wherever_the_unseen_cards_are(name):
    for view in decisions(name, TABLES.get(name, 3)):
        setup, (table, cards) = unpack(view.sample(Random(7)))
        net = weights.shipped(name, view.players)
        assert evaluate_moves(replay(setup.game, table, cards), net) == evaluate_moves(
            sampled_deal(view), net
        )
        estimates = Instinct(1).assess(view)
        assert sorted(each.move for each in estimates) == sorted(view.legal)
        assert Instinct(1).choose(view) == estimates[0].move


@pytest.mark.long
def test_each_feature_keeps_to_a_block_of_its_own(monkeypatch):
    from bowers.bots.instinct import bid_features, hand_features, other_features, play_features

    owners = {}

    def note(work, end, block, features):
        caller = sys._getframe(1)
        for number, feature in enumerate(features):
            assert 0 <= feature < network.BLOCK, (caller, number)
            owner = (caller.f_code, number, len(features) if len(features) > 1 else caller.f_lineno)
            owners.setdefault(block + number, set()).add(owner)
        return network.note(work, end, block, features)

    for module in (bid_features, hand_features, play_features, other_features):
        monkeypatch.setattr(module, "note", note)
    for name in CARD_GAMES:
        for view in decisions(name, TABLES.get(name, 3)):
            deal, work = sampled_deal(view), [0] * network.WORK_SIZE
            moves, rows = (
                policy.candidate_moves(deal.rules.words, deal.deal),
                weights.shipped(name, view.players).rows,
            )
            policy.evaluate(deal.rules.words, deal.deal, moves, rows, work, [0] * network.SUMS_SIZE)
    assert 0 < min(owners) <= max(owners) < network.BLOCKS
    # A card and any other choice never come up in one decision, so they share the last three.
    shared = [block for block, each in owners.items() if len(each) > 1]
    assert set(shared) <= set(range(network.PREPARING_MOVE, network.PREPARING_MOVE + 3))


@pytest.mark.compiles
@pytest.mark.parametrize("name", CARD_GAMES)
def test_compiled_it_gives_the_very_same_numbers(name):
    from tests.bots.weighing import compiled_likings

    for view in decisions(name, TABLES.get(name, 3) // 2):
        deal, net = sampled_deal(view), weights.shipped(name, view.players)
        preferences = compiled_likings(deal, net)
        plain = evaluate_moves(deal, net)
        for move, preference in preferences.items():
            assert (
                preference - PLAY_PENALTY * annoys_partner(deal.rules.words, deal.deal, move)
                == plain[move].preference
            )
        assert preferences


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
    ("better", "worse", "deals"), [("instinct", "steady", 250), ("steady", "novice", 50)]
)
def test_the_levels_are_apart(better, worse, deals):
    """The margins are about 35 and 90 points a deal. Each match is long enough for four standard errors."""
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
    usual = weights.shipped("euchre", 4)
    perverse = array("h", usual.rows)
    heads = slice(network.CALLING * 64, (network.CALLING + 1) * 64)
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
