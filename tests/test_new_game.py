"""The manual's whist is one module and one line, and all the rest of Bowers then plays it."""

import re

import pytest

import bowers
from bowers.games import GAMES
from tests.support import ROOT, peer, random_states
from tests.test_manual import blocks

(WHIST,) = blocks("docs/develop/adding-a-game.md", "python")
WITH_HOOKS = (ROOT / "tests/whist-with-hooks.txt").read_text("utf-8")
EUCHRES_WORDS = re.compile(r"euchre|march|bower|alone|three tricks|3 tricks|turn-up|widow|kitty", re.I)


@pytest.fixture
def add(monkeypatch):
    """Gives a deal of the game that a module declares."""

    def add(source=WHIST, hand_size=13):
        exec(source.replace("13", str(hand_size)), module := {})
        monkeypatch.setitem(GAMES, "whist", module["GAME"])
        return bowers.new("whist", seed=1, deals=1)

    return add


@pytest.mark.parametrize("source", [WHIST, WITH_HOOKS], ids=["plain", "with hooks"])
def test_it_is_played_told_and_recorded(add, source):
    state = add(source)
    while not state.over:
        view = state.view(state.turn)
        assert view.contract.tricks == 7
        assert not EUCHRES_WORDS.search(view.guide)
        state = state.play(bowers.bot("book", seed=1).choose(view))
    won = state.closing_view(None).table.won
    assert max(state.scores) == max(won[0] + won[2], won[1] + won[3]) - 6
    assert bowers.loads(bowers.dumps(state)) == state


def test_it_has_an_environment(add):
    peer("pettingzoo")
    add()
    env = bowers.rl.env("whist", episode="deal")
    env.reset(seed=1)
    moves, rewards = 0, []
    for agent in env.agent_iter():
        observation, reward, ended, _, _ = env.last()
        assert env.observation_space(agent).contains(observation)
        env.step(None if ended else observation["action_mask"].argmax())
        moves, rewards = moves + (not ended), rewards + [reward] * ended
    assert moves == env.action_space(agent).n == 52
    assert sorted(rewards) == [min(rewards)] * 2 + [-min(rewards)] * 2 != [0] * 4


@pytest.mark.compiles
@pytest.mark.parametrize("hand_size", [6, 13])
@pytest.mark.parametrize("source", [WHIST, WITH_HOOKS], ids=["plain", "with hooks"])
def test_expert_plays_it_and_the_coach_speaks_of_it(add, source, hand_size):
    states = list(random_states(add(source, hand_size), 1))
    # The first lead, and the fourth hand of a late trick.
    for state in (states[0], states[-10]):
        view = state.view(state.turn)
        assert bowers.bot("expert", 1).choose(view) in view.legal
        advice = bowers.advise(view, samples=50)
        assert {each.move for each in advice} == set(view.legal)
        for each in advice:
            assert abs(each.points) <= 7
            assert not EUCHRES_WORDS.search(each.reason), each.reason
