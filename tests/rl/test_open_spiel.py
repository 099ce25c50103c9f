from random import Random

import numpy as np
import pytest

import bowers
from tests.support import peer

NAMES = [
    "bowers_euchre",
    "bowers_euchre_classic",
    "bowers_seven_hand",
    "bowers_call_ace",
    "bowers_five_hundred",
    "bowers_five_hundred_modern",
    "bowers_ecarte",
]
OTHERS = [
    "bowers_euchre(going_under=true,partners_best=true)",
    "bowers_call_ace(players=6)",
    "bowers_ecarte(revokes=true)",
]


@pytest.fixture(scope="module")
def pyspiel():
    module = peer("pyspiel")
    assert sorted(bowers.rl.register_with_open_spiel()) == sorted(NAMES)
    return module


def advanced(game, moves, rng):
    state = game.new_initial_state()
    while state.is_chance_node() or (moves := moves - 1) >= 0:
        state.apply_action(rng.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize("name", NAMES + OTHERS)
def test_open_spiels_random_simulation_test(pyspiel, name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("name", NAMES)
def test_its_ismcts_plays_a_legal_move(pyspiel, name):
    ismcts, mcts = (peer(f"open_spiel.python.algorithms.{module}") for module in ("ismcts", "mcts"))
    game, rng = pyspiel.load_game(name), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 20, random_state=rng)
    state = advanced(game, 8, Random(1))
    assert bot.step(state) in state.legal_actions()


def test_resampling_keeps_what_the_player_knows_and_nothing_else(pyspiel):
    state, rng = advanced(pyspiel.load_game("bowers_euchre"), 0, Random(1)), Random(2)
    state.apply_action(state.string_to_action("order"))
    state.apply_action(state.legal_actions()[0])
    twins = [state.resample_from_infostate(0, rng.random) for _ in range(40)]
    assert {twin.information_state_string(0) for twin in twins} == {state.information_state_string(0)}
    assert len({twin.history()[-1] for twin in twins}) > 10, "the dealer's discard varies"
    assert len({frozenset(twin.laid[21:]) for twin in twins}) > 30, "the undealt cards vary"
