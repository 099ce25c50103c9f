"""The Eureka expert, and its kernels against the engine."""

import functools
from random import Random

import numpy as np
import pytest

import bowers
from bowers import State
from bowers.bots.eureka import plans
from bowers.bots.eureka.board import in_a_row, outline, packed
from bowers.bots.eureka.estimates import assess
from bowers.bots.eureka.plans import plans_for
from bowers.bots.eureka.players import expert_move, novice_move
from bowers.bots.eureka.rollout_policy import WEIGHTS
from bowers.bots.eureka.search import new_workspaces, play_out
from tests.support import dealt, finish_game, random_states

SHORT = "The right bower"
SENTENCES = [
    SHORT,
    "a" * 10,
    "ab" * 9,
    "abcdefghijkl",
    "Écarté à deux, Straße",
    "Sphinx of black quartz " * 6,
    "कि का की कु के को कि का की कु",
]


def choose(state, level=expert_move):
    return level(state.view(state.turn), Random(1))


def table_of(state):
    return (state.closing_view(None) if state.over else state.view(None)).table


@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("sentence", SENTENCES)
def test_every_plan_is_legal_and_leaves_the_tiles_as_the_engine_does(sentence, players):
    states = list(random_states(bowers.new("eureka", players, seed=players, sentence=sentence), 1, 400))
    for state in Random(1).sample(states[players:-1], min(12, len(states) - players - 1)):
        for plan in plans_for(packed(table_of(state)), Random(1)):
            after = state
            for move in plan.moves:
                assert move in after.legal
                after = after.play(move)
            assert outline(packed(table_of(after))) == outline(plan.board)
            assert not any(move.verb == "call" for move in after.legal)


@pytest.mark.parametrize("draw", ["either", "named"])
def test_playouts_win_as_often_as_the_same_habits_do_on_the_engine(draw):
    state = bowers.new("eureka", 3, seed=4, sentence="Eureka, a march", draw=draw)
    for _ in range(3):
        state = state.play(state.legal[0])
    board = plans_for(packed(table_of(state)), Random(0))[0].board
    winners = np.empty((1, 5000), np.int8)
    play_out(in_a_row([board]), new_workspaces(np.tile(WEIGHTS, (3, 1))), 1, winners)

    wins = [0, 0, 0]
    for seed in range(150):
        game = state.view(None).sample(seed)
        while not game.over:
            moves = plans_for(packed(table_of(game)), Random(0))[0].moves
            for move in moves:
                game = game.play(move)
            if not game.over:
                game = game.play("done" if "done" in game.legal else choose(game, novice_move).move)
        wins[game.winners[0]] += 1
    assert np.array(wins) / 150 == pytest.approx(np.bincount(winners[0]) / 5000, abs=0.1)


@pytest.mark.parametrize("level", [novice_move, expert_move])
@pytest.mark.parametrize(
    ("players", "sentence", "draw"),
    [
        (2, SENTENCES[1], "named"),
        (3, SENTENCES[2], "either"),
        (4, SHORT, "named"),
        (5, SENTENCES[4], "either"),
    ],
)
def test_it_finishes_a_game_and_says_why(level, players, sentence, draw):
    state = bowers.new("eureka", players, seed=2, sentence=sentence, draw=draw)
    while not state.over:
        move, why = choose(state, level)
        assert move in state.legal
        assert why.endswith(".")
        state = state.play(move)
    assert len(state.winners) == 1


def test_the_order_of_the_pile_makes_no_difference():
    state, rng = bowers.new("eureka", 2, seed=3, sentence=SHORT), Random(0)
    while not state.over:
        choice = choose(state)
        assert choose(state.view(None).sample(rng)) == choice
        state = state.play(choice.move)


def test_it_takes_the_tile_that_uncovers_the_last_one_it_needs():
    # Seat 1's spare "d" is the easy call, but only the one in his line uncovers the "c".
    state = dealt("eureka", ["efghij", "abcddj"], moves="start 5-10, start 1-4", sentence="abcdefghij")
    assert {"call 4 from 1", "call 4 from 1 at 4"} <= set(state.legal)
    while not state.over:
        choice = choose(state)
        assert choice.why == "I can finish the sentence in this turn."
        state = state.play(choice.move)
    assert state.winners == (0,)


def test_it_names_the_end_with_more_of_its_letter_in_the_pile():
    options = {"sentence": "abcdefgggg", "draw": "named"}
    state = dealt("eureka", ["efaabb", "ccefgg"], moves="start 5-6, start 5-8", **options)
    state = state.play("call 7 from 1 at 8").play("call 8 from 1 at 7")
    assert choose(state) == ("draw 9", "I want “g”, which is 6 of the 8 in the pile.")


def test_the_expert_guards_and_the_novice_does_not():
    state = dealt(
        "eureka", ["ahijaf", "kkllfe"], "c", "start 1-1, start 11-12, draw", sentence="abcdefghijkl"
    )
    assert choose(state, novice_move).move == "done"
    while state.turn == 0:
        state = state.play(choose(state).move)
    assert table_of(state).rows[0].guarded(9)


@pytest.mark.parametrize("draw", ["either", "named"])
def test_every_legal_move_gets_an_estimate_and_the_first_is_as_good_as_any(draw):
    phases = set()
    for state in list(random_states(bowers.new("eureka", 3, seed=1, sentence=SHORT, draw=draw), 1))[:-1:5]:
        view = state.view(state.turn)
        estimates = assess(view, 30, 1)
        values = [estimate.value for estimate in estimates]
        assert sorted(estimate.move for estimate in estimates) == sorted(view.legal)
        assert values[1:] == sorted(values[1:], reverse=True)
        assert all(each.value - values[0] <= 3 * each.loss_error + 1 / 16 for each in estimates)
        for each in estimates:
            assert each.plan[0] == each.move
            before_the_last = functools.reduce(State.play, each.plan[:-1], state)
            assert each.plan[-1] in before_the_last.legal
            assert each.plan[-1].verb in ("start", "draw", "done") or before_the_last.play(each.plan[-1]).over
        assert estimates[0].loss_error == 0
        phases.add(view.phase)
    assert phases == {"start", "build", "guard"}


@pytest.mark.parametrize("sentence", ["ab" * 60, "a" * 60 + "b" * 60])
def test_the_work_of_a_hint_or_a_move_is_bounded_whatever_the_sentence(sentence, monkeypatch):
    looks = []

    def counted(boards, workspaces, *rest):
        played = play_out(boards, workspaces, *rest)
        looks.append(workspaces["looks"].sum())
        return played

    monkeypatch.setattr(plans, "play_out", counted)
    start = building = bowers.new("eureka", 5, seed=1, sentence=sentence)
    for _ in range(5):
        building = building.play(building.legal[len(building.legal) // 2])
    for state in (building, start):
        looks.clear()
        choose(state)
        assert sum(looks) < 2 * plans.EFFORT
        looks.clear()
        advice = bowers.advise(state.view(state.turn))
        assert 0 < sum(looks) < 2 * plans.EFFORT
        assert sorted(each.move for each in advice) == sorted(state.legal)
    assert advice == bowers.advise(start.view(start.turn))
    assert advice[0].reason.startswith("Wins the game")
    assert advice[-1].reason.startswith("Not tried")
    assert not advice[-1].too_close_to_call
    assert not advice[-1].listed
    untried = advice[-1].to_json()
    assert [untried[name] for name in ("value", "points", "loss", "chances")] == [None, None, None, {}]
    (decision,) = bowers.review(start.play(advice[-1].move), samples=50).decisions
    assert decision.chosen.reason.startswith("Wins the game")


def test_a_named_draw_is_judged_by_the_end_that_it_names():
    options = {"sentence": "abcdefgggg", "draw": "named"}
    moves = "start 5-6, start 5-8, call 7 from 1 at 8, call 8 from 1 at 7"
    state = dealt("eureka", ["efaabb", "ccefgg"], moves=moves, **options)
    estimates = {estimate.move: estimate for estimate in assess(state.view(0), 2000, 1)}
    assert estimates["draw 4"].value != estimates["draw 9"].value


def test_a_move_that_wins_by_force_is_certain_and_a_needless_draw_is_not():
    state = dealt("eureka", ["efghij", "abcddj"], moves="start 5-10, start 1-4", sentence="abcdefghij")
    estimates = {estimate.move: estimate for estimate in assess(state.view(0), 500, 1)}
    assert estimates["call 4 from 1 at 4"][1:3] == (1, 0)
    assert estimates["draw"].value < 0.9


@pytest.mark.quick
def test_the_novice_finishes_a_game_with_no_kernel():
    state = finish_game(bowers.new("eureka", seed=1), bowers.bot("novice", 1))
    assert len(state.winners) == 1
