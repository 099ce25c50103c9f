"""One learner among compiled bots is the plain vector, with a teacher making the other seats' moves."""

import pickle
from random import Random

import numpy as np
import pytest

import bowers
from bowers.bots.instinct import weights
from bowers.bots.instinct.evaluation import evaluate_moves, move_numbers, sampled_deal
from bowers.games import GAMES
from bowers.rl import vector
from tests.kernel.test_deal import some_options
from tests.support import CARD_GAMES

pytestmark = pytest.mark.compiles
TEMPERAMENTS = ["instinct", "bold-instinct", "cautious-instinct"]


class ByHand:
    """A plain vector of one table, whose other seats are moved from Python."""

    def __init__(self, table, bots, seat):
        self.table, self.bots, self.seat = table, bots, seat
        self.step = table.reset()
        self.unpaid = self.opening()

    def others(self):
        paid = 0
        while (away := (self.step.seat[0] - self.seat) % self.table.players) and not self.step.done[0]:
            self.step = self.table.step(self.table.teacher(self.bots[away - 1]))
            paid += self.step.reward[0]
        return paid

    def opening(self):
        while True:
            self.step.done[0] = False
            paid = self.others()
            if not self.step.done[0]:
                return paid

    def play(self, actions):
        self.step = self.table.step(actions)
        reward = self.unpaid + self.step.reward[0] + self.others()
        ends = self.step.done[0], self.step.truncated[0]
        self.unpaid = self.opening() if ends[0] else 0
        return reward, ends


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_step_is_the_learners_move_and_then_the_bots(name):
    rng, ended = Random(name), 0
    for seed in range(6):
        options = some_options(GAMES[name], rng)
        bots, seat = rng.choices(TEMPERAMENTS, k=options.players - 1), rng.randrange(options.players)
        given = name, 1, options.players, options.preset, seed
        more = options.chosen() | {"reward": rng.choice(["points", "wins"]), "max_deals": rng.choice([1, 3])}
        more |= {"episode": "game"} if seed % 3 else {"deals": 1}
        among, by_hand = (
            vector(*given, bots=bots, seat=seat, **more),
            ByHand(vector(*given, **more), bots, seat),
        )
        step, owed = among.reset(), 0
        for _ in range(80):
            assert step.seat[0] == seat
            assert np.array_equal(step.observation, by_hand.step.observation)
            assert np.array_equal(step.action_mask, by_hand.step.action_mask)
            actions = among.sample() if rng.random() < 0.3 else among.teacher()
            step, (reward, ends) = among.step(actions), by_hand.play(actions)
            assert (step.done[0], step.truncated[0]) == ends
            # Points for a turned king wait a move or two in a plain vector.
            owed += reward - step.reward[0]
            assert np.allclose(owed, 0, atol=1e-4) or (name == "ecarte" and not step.done[0])
            ended += step.done[0]
    assert ended > 6


def test_an_episodes_last_observation_is_the_learners():
    among, plain = vector("euchre", 1, seed=1, bots="instinct", seat=2), vector("euchre", 1, seed=1)
    step, encoding, checked = plain.reset(), plain.encoding, 0
    while checked < 10:
        state, actions = plain.state(0), plain.teacher()
        if step.seat[0] == 2:
            among.step(actions)
        step, state = plain.step(actions), state.play(encoding.move(actions[0]))
        if step.done[0] and any(each.turn == 2 for each in state.positions()):
            info, checked = among.info(), checked + 1
            assert info["final_info"]["seat"][0] == 2
            assert np.array_equal(info["final_obs"][0], encoding.observe(state.view(2)))


def test_a_truncated_game_ends_with_the_learners_view_of_the_next_deal_though_he_is_not_to_move():
    for seed in range(4):
        among = vector("euchre", 1, seed=seed, bots="instinct", episode="game", max_deals=1)
        whole = vector("euchre", 1, seed=seed, episode="game")
        step, _ = (tables.reset(options={"dealer": 3}) for tables in (whole, among))
        while whole.state(0).deal == 1:
            actions = whole.teacher()
            if step.seat[0] == 0:
                last = among.step(actions)
            step = whole.step(actions)
        assert (last.truncated[0], step.seat[0]) == (True, 1)
        assert np.array_equal(among.info()["final_obs"][0], whole.encoding.observe(whole.state(0).view(0)))


@pytest.mark.parametrize(("game", "bot"), [("euchre", "bold-instinct"), ("five-hundred", "instinct")])
def test_the_teacher_gives_the_networks_best_move_from_the_seats_own_view(game, bot):
    tables = vector(game, 3, 4, "modern", 1, bots="random")
    network, leaning = weights.shipped_for(tables.state(0).view(0)), bowers.bot(bot).leaning
    for _ in range(25):
        for table, action in enumerate(tables.teacher(bot)):
            sample = sampled_deal(tables.state(table).view(0))
            values = evaluate_moves(sample, network, leaning)
            chosen = values[move_numbers(sample)[tables.encoding.move(action)]]
            assert chosen.preference == pytest.approx(max(values.values()).preference, abs=1e-4)
        tables.step(tables.sample())


def test_a_learner_who_follows_the_teacher_beats_random_opponents():
    tables = vector("euchre", 200, seed=1, bots=["random", "instinct", "random"], seat=1)
    steps = [tables.step(tables.teacher()) for _ in range(30)]
    assert np.concatenate([step.reward[step.done, 1] for step in steps]).mean() > 0.5


def test_threads_copies_and_a_smaller_batch_play_alike_whatever_the_teacher_is_asked():
    bots = ["random", "instinct", "random"]
    few, many = (vector("500", n, 4, seed=1, bots=bots, threads=t) for n, t in ((2, 1), (7, 3)))
    for number in range(60):
        many.teacher("random")
        actions = many.teacher()
        steps = zip(few.step(actions[:2]), many.step(actions), strict=True)
        assert all(np.array_equal(ours, theirs[:2]) for ours, theirs in steps)
        if number == 30:
            many.close()
            many = pickle.loads(pickle.dumps(many))
    many.close()


def test_a_seed_gives_the_bots_the_same_luck_again():
    tables = vector("euchre", 32, seed=1, bots="random")
    first, second, again = tables.reset(), tables.reset(), tables.reset(seed=1)
    assert np.array_equal(first.observation, again.observation)
    assert not np.array_equal(first.observation, second.observation)


def test_episodes_that_leave_the_learner_no_move_are_refused_until_the_next_reset():
    # His partner speaks first, and goes alone with the five best trumps.
    start = {"hands": ["", "", "JH JD AH KH QH", ""], "stock": "9H", "dealer": 1}
    tables = vector("euchre", 2, seed=1, bots="instinct")
    for call in (lambda: tables.reset(options=start), lambda: tables.step([0, 0]), tables.teacher):
        with pytest.raises(bowers.BadOptions, match="Seat 0 had no move"):
            call()
    tables.reset()
    assert tables.step(tables.sample()).seat.tolist() == [0, 0]


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ({"bots": "book"}, "plays only in Python"),
        ({"bots": "mine:Bot"}, "plays only in Python"),
        ({"bots": "instict"}, "Did you mean instinct"),
        ({"bots": ["instinct"] * 4}, "or 3 from the learner's left, not 4"),
        ({"bots": "absent.net"}, "absent.net"),
        ({"bots": "instinct", "seat": 4}, "seat must be"),
        ({"seat": 1}, "give bots too"),
    ],
)
def test_bad_arguments(more, why):
    with pytest.raises(bowers.BowersError, match=why):
        vector("euchre", 1, **more)
