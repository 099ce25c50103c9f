"""What holds for every decision of `expert`, in every card game and under every option."""

import math
import statistics
import subprocess
import sys
from itertools import islice

import pytest

import bowers
from bowers.bots.expert import Expert, searchers
from bowers.bots.expert.move_values import assess
from bowers.games import GAMES
from tests.bots.tables import decisions
from tests.support import CARD_GAMES, ROOT, dealt, play


@pytest.mark.parametrize(
    ("name", "tables"),
    [
        ("euchre", 30),
        ("call-ace", 10),
        ("seven-hand", 4),
        ("five-hundred", 14),
        ("ecarte", 12),
        ("bid-euchre", 6),
    ],
)
def test_every_legal_move_gets_an_estimate(name, tables):
    phases = set()
    for view in decisions(name, tables):
        estimates = assess(view, 10, 1)
        assert sorted(each.move for each in estimates) == sorted(view.legal)
        assert all(each.measured == view.table.hands_seen for each in estimates)
        for each in estimates if view.table.hands_seen else ():
            assert all(map(math.isfinite, (*each[1:7], *each.errors.values())))
            assert 0 <= each.made <= 1 + 1e-9
            assert each.error >= 0
        phases.add(view.phase)
    assert phases == {phase.name for phase in GAMES[name].phases}


@pytest.mark.parametrize("name", CARD_GAMES)
def test_moving_the_unseen_cards_changes_nothing(name):
    for view in decisions(name, 2):
        other = view.sample(1).view(view.seat)
        assert bowers.bot("steady", seed=4).assess(other) == bowers.bot("steady", seed=4).assess(view)
        assert assess(other, 10, 1) == assess(view, 10, 1)


def test_another_process_with_another_past_makes_the_same_estimates():
    script = "import bowers; s = bowers.new('five-hundred', 4, seed=3);"
    script += "print(bowers.bot('expert', 2).assess(s.view(s.turn)))"
    state = bowers.new("five-hundred", 4, seed=3)
    ours = bowers.bot("expert", 2).assess(state.view(state.turn))
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == str(ours)


def test_the_error_says_how_much_an_estimate_varies():
    hands = ["JH 9H AS KC TD", "", "", "QS"]
    view = dealt("euchre", hands, "KH", "order, discard QS").view(0)
    runs = [next(each for each in assess(view, 500, seed) if each.move == "AS") for seed in range(40)]
    deviation = statistics.stdev(each.value for each in runs)
    assert 0.6 < statistics.mean(each.error for each in runs) / deviation < 1.5


def test_a_certain_result_is_scored_by_the_rules():
    view = dealt("euchre", ["JH JD AH KH QH", "", "", ""], "9S", "pass, pass, pass, pass").view(0)
    points = {each.move: (each.points, each.made) for each in assess(view, 50, 1)}
    assert (points["make H"], points["make H alone"]) == ((2, 1), (4, 1))


def test_loading_the_bots_does_not_load_numba():
    script = (
        "import sys, bowers; bowers.bot('expert'); sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests/records/house-rules").glob("*.toml")), ids=lambda f: f.stem
)
def test_it_has_a_move_at_every_turn_of_the_regional_games(file):
    for state in islice(bowers.load(file).positions(), 60):
        if not state.over:
            assert Expert(1, effort=0.01).choose(state.view(state.turn)) in state.legal


def test_the_chances_are_of_ones_own_side():
    hopeless = dealt("five-hundred", ["QS 8S 5S 9H 7H 6H TC 8C 9D 7D", "", "", ""], preset="modern").view(0)
    passing = next(each for each in assess(hopeless, 400, 1) if each.move == "pass")
    chances = passing.chances
    assert chances["make"] < 0.3 < chances["concede"]
    assert passing.made == pytest.approx(chances["make"] + chances["concede"])
    assert 0.9 < sum(chances[key] for key in ("make", "euchred", "euchre", "concede")) <= 1 + 1e-9
    assert 0.3 < chances["game"] < 0.5


def test_effort_is_a_share_of_the_deals():
    view = dealt("euchre", ["JH 9H AS KC TD", "", "", "QS"], "KH", "order, discard QS").view(0)
    assert Expert(1, effort=0.1).assess(view) == Expert(1).assess(view, searchers.SAMPLES // 10)
    with pytest.raises(bowers.BadOptions, match="effort"):
        Expert(1, effort=0)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("game", "moves", "for_expert", "for_amateur"),
    [
        ("euchre", "", searchers.CardSearcher, searchers.UniformCardSearcher),
        ("ecarte", "", searchers.EcarteSearcher, searchers.UniformCardSearcher),
        ("ecarte", "stand", searchers.CardSearcher, searchers.UniformCardSearcher),
        ("eureka", "", searchers.EurekaSearcher, searchers.EurekaSearcher),
    ],
)
def test_each_kind_of_decision_has_its_searcher(game, moves, for_expert, for_amateur):
    state = play(bowers.new(game, seed=1), moves)
    view = state.view(state.turn)
    assert searchers.searcher_for(view) is for_expert
    assert searchers.searcher_for(view, full_strength=False) is for_amateur
