import copy
import pickle
from random import Random

import numpy as np
import pytest

import bowers
from bowers.core.state import deals_of
from bowers.core.table import margins
from bowers.games import GAMES
from bowers.rl import Encoding, vector
from tests.kernel.test_deal import some_move, some_options
from tests.support import CARD_GAMES, peer

pytestmark = pytest.mark.compiles

# Hands that chance seldom deals: one to throw in or go under with, and the joker on top.
RARE = [{"hands": ["9S 9H 9D TS TH", "", "", ""], "dealer": 3}, {"stock": "JK"}]


def layout(tables, i):
    return deals_of(tables.state(i))[0].cards.layout


def assert_seen(encoding, seen, state, seat):
    expected = encoding.observe(state.view(seat))
    if not np.array_equal(seen, expected):
        wrong = [name for name, part in encoding.parts(seen != expected).items() if part.any()]
        pytest.fail(f"{wrong} differ in\n{bowers.dumps(state)}")


def follow(tables, step, rng, moves, for_wins=False):
    """Play table 0 in the reference too, and compare everything after every move."""
    encoding, state = tables.encoding, tables.state(0)
    low, high = encoding.bounds()
    paid = deals_of(state)[0].table.scores_before
    first = paid
    for _ in range(moves):
        view = state.view(state.turn)
        assert step.seat[0] == state.turn
        assert np.array_equal(step.action_mask[0], encoding.mask(view))
        assert_seen(encoding, seen := step.observation[0], state, state.turn)
        assert ((low <= seen) & (seen <= high)).all()
        move = some_move(state, rng)
        step, after = tables.step([encoding.numbers[move]]), state.play(move)
        info = tables.info()
        assert info["_final_obs"][0] == step.done[0] == (info["final_obs"][0] is not None)
        if after.over and after.deal == state.deal:
            assert info["final_info"]["seat"][0] == state.turn
            assert_seen(encoding, info["final_obs"][0], after, state.turn)
        assert step.done[0] == after.over or after.deal > state.deal  # the next deal is another
        if after.over or after.deal > state.deal:
            ended, after = after.closing_view(None, state.deal), tables.state(0)
            scores, winners = ended.scores, ended.winners
            if step.done[0] and not winners:  # by a king turned in the next deal
                assert state.game == "ecarte"
                state, paid = after, first
                continue
            if not winners:
                table = deals_of(after)[0].table
                following = ended.dealer if ended.table.misdealt else ended.table.eldest
                assert (table.scores_before, table.dealer, table.number) == (
                    scores,
                    following,
                    state.deal + 1,
                )
                assert table.counted == ended.table.counted + (not ended.table.misdealt)
                scores = after.scores
        else:
            scores, winners = after.scores, ()
        gains = [seat in winners for seat in range(state.players)] if for_wins else np.subtract(scores, paid)
        assert step.reward[0] == pytest.approx(margins(gains, view.table.teams))
        assert step.done[0] == bool(winners)
        state, paid = after, first if winners else scores
    assert tables.state(0).moves == state.moves


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_table_is_seen_played_and_paid_as_in_the_reference(name):
    rng, game = Random(name), GAMES[name]
    for seed in range(3 + len(game.options) // 3):
        options, reward = some_options(game, rng), rng.choice(["points", "points", "wins"])
        tables = vector(
            name, 1, options.players, options.preset, seed, episode="game", reward=reward, **options.chosen()
        )
        follow(tables, tables.reset(), rng, 150, reward == "wins")


@pytest.mark.parametrize("start", RARE)
@pytest.mark.parametrize("best_first", [False, True])
def test_the_rare_house_rules_are_seen_as_in_the_reference(start, best_first):
    rules = ("farmers_hand", "partners_best", "defend_alone", "no_trump")
    rules += ("joker", "benny") if "stock" in start else ("going_under",)
    tables = vector("euchre", 1, seed=1, best_first=best_first, **dict.fromkeys(rules, True))
    follow(tables, tables.reset(options=start), Random(1), 400)


@pytest.mark.parametrize("name", CARD_GAMES)
def test_the_end_of_a_single_deal_is_seen_as_in_the_reference(name):
    tables = vector(name, 1, seed=1)
    follow(tables, tables.reset(), Random(1), 500)


def test_a_truncated_game_ends_with_the_position_that_it_would_have_gone_on_from():
    cut, whole = (vector("euchre", 8, seed=1, episode="game", max_deals=most) for most in (1, 200))
    waiting = np.ones(8, bool)
    while waiting.any():
        actions = cut.sample()
        step, going_on = cut.step(actions), whole.step(np.where(waiting, actions, whole.sample()))
        info = cut.info()
        for table in np.flatnonzero(step.done & waiting):
            assert step.truncated[table]
            assert np.array_equal(info["final_obs"][table], going_on.observation[table])
            assert info["final_info"]["seat"][table] == going_on.seat[table]
        waiting &= ~step.done
    cut.reset()
    assert not cut.info()["_final_obs"].any()


def test_revokes_are_seen_as_in_the_reference():
    tables = vector("ecarte", 1, seed=1, revokes=True)
    follow(tables, tables.reset(), Random(1), 800)


def test_the_last_card_of_a_euchre_pays_every_seat_once():
    hands = ["JH JD AH KH QH", "9S TS JS QS KS", "9C TC JC QC KC", "9D TD QD KD AD"]
    tables = vector("euchre", 1, seed=1)
    step = tables.reset(options={"hands": hands, "stock": "9H", "dealer": 3})
    rewards = [tables.step([tables.encoding.numbers[move]]).reward[0] for move in ("pass", "order")]
    while not step.done[0]:
        step = tables.step(tables.sample())
        rewards.append(step.reward[0])
    assert np.sum(rewards, axis=0).tolist() == rewards[-1].tolist() == [2, -2, 2, -2]
    parts = tables.encoding.parts(step.observation[0])
    assert (parts["scores"].any(), parts["played"].any(), parts["hand"].sum()) == (False, False, 5)
    assert (tables.state(0).scores, tables.state(0).moves) == ((0,) * 4, ())
    following = tables.step(tables.sample())
    assert (following.reward.any(), following.done.any()) == (False, False)
    assert tables.metadata["autoreset_mode"] is peer("gymnasium.vector").AutoresetMode.SAME_STEP


def test_a_step_is_kept_unless_its_buffers_are_to_be_reused():
    tables, reusing = vector("euchre", 8, seed=1), vector("euchre", 8, seed=1, reuse=True)
    kept, lent = tables.reset(), reusing.reset()
    before = copy.deepcopy(kept)
    for _ in range(40):
        latest = tables.step(tables.sample())
        reusing.step(reusing.sample())
        assert all(map(np.array_equal, lent, latest))
    assert all(map(np.array_equal, kept, before))


def test_seeds_give_different_deals_and_a_table_its_own_in_any_batch():
    assert len({layout(vector("euchre", 4, seed=seed), i) for seed in (0, 1) for i in range(4)}) == 8
    one, many, deals = vector("euchre", 1, seed=0), vector("euchre", 64, seed=0), 0
    assert np.array_equal(one.reset().observation[0], many.reset().observation[0])
    for _ in range(100):
        alone, among = one.step(one.sample()), many.step(many.sample())
        assert all(np.array_equal(a[0], b[0]) for a, b in zip(alone, among, strict=True))
        deals += alone.done[0]
    assert deals > 3


def test_a_reset_goes_on_to_new_deals_unless_it_is_seeded():
    tables = vector("five-hundred", 2, seed="club night", preset="modern")
    first, second, again = tables.reset(), tables.reset(), tables.reset(seed="club night")
    assert np.array_equal(first.observation, again.observation)
    assert not np.array_equal(first.observation, second.observation)
    assert tables.state(1).preset == "modern"
    assert layout(vector("euchre", 1), 0) != layout(vector("euchre", 1), 0)


def test_every_card_and_dealer_is_as_likely_as_another():
    tables, rounds = vector("euchre", 2000, seed=1), 10
    steps = [tables.reset() for _ in range(rounds)]
    parts = tables.encoding.parts(np.concatenate([step.observation for step in steps]))
    dealers = np.bincount(np.concatenate([step.seat for step in steps]))
    for counts, kinds in ((parts["hand"].sum(0), 24), (parts["turn_up"].sum(0), 24), (dealers, 4)):
        counts = counts[counts > 0]
        assert len(counts) == kinds
        assert abs(counts - counts.mean()).max() < 4 * counts.mean() ** 0.5


def test_threads_and_copies_play_as_one_thread_does():
    plain, threaded = vector("five-hundred", 7, seed=1), vector("five-hundred", 7, seed=1, threads=3)
    for number in range(120):
        actions = plain.sample()
        assert all(map(np.array_equal, plain.step(actions), threaded.step(actions)))
        if number % 50 == 0:
            twin = pickle.loads(pickle.dumps(threaded))
            threaded.close()
            threaded = twin
    threaded.close()


def test_a_bad_action_names_its_table_and_no_table_moves():
    tables = vector("euchre", 3, seed=1)
    ordered = tables.step([tables.encoding.numbers["order"]] * 3)
    good, before = tables.sample(), [tables.state(i) for i in range(3)]
    held = tables.encoding.parts(ordered.observation)["hand"][
        2
    ].argmax()  # to play, when it must be discarded
    for bad in (held, -1, 10**6, tables.encoding.numbers["pass"]):
        with pytest.raises(bowers.IllegalMove, match="Table 2"):
            tables.step([*good[:2], bad])
    for bad in (good[:2], good[None], good * 1.0, None, ["pass"] * 3):
        with pytest.raises(bowers.IllegalMove, match="3 whole numbers"):
            tables.step(bad)
    assert [tables.state(i) for i in range(3)] == before
    tables.step(good.astype(np.uint8))


def test_given_cards_dealer_and_scores_hold_until_the_next_reset():
    tables = vector("euchre", 16, seed=1, episode="game")
    tables.reset(
        options={"hands": ["", "JH, jd", "", ""], "stock": "A♥", "dealer": 0, "scores": [9, 7, 9, 7]}
    )
    begun = [tables.state(i) for i in range(16)]
    while len(begun) < 32:
        begun += map(tables.state, tables.step(tables.sample()).done.nonzero()[0])
    for state in begun:
        view = state.view(1)
        assert (view.dealer, view.scores, view.table.turn_up, view.deal) == (0, (9, 7, 9, 7), "AH", 1)
        assert {"JH", "JD"} < set(view.hand)
    assert len({state.hands for state in begun}) == len(begun)
    assert not tables.encoding.parts(tables.reset().observation)["scores"].any()


def test_a_game_that_will_not_end_is_truncated():
    tables = vector("euchre", 1, preset="classic", seed=1, episode="game", max_deals=2)
    steps = [tables.step([tables.encoding.numbers["pass"]]) for _ in range(17)]
    assert [(step.done[0], step.truncated[0]) for step in steps] == [(n == 15, n == 15) for n in range(17)]
    assert tables.state(0).deal == 1


def test_the_longest_deals_fit_the_log():
    longest = {"ecarte": {"revokes": True}, "five-hundred": {"preset": "modern", "bid_after_pass": True}}
    for name, options in longest.items():
        tables = vector(name, 1, seed=1, **options)
        while (state := tables.state(0)).view(None).kind != "play":
            wanted = [move for move in state.legal if move in ("propose", "accept", "draw")]
            wanted += state.legal[1:] if state.moves[-2:] == ("pass", "pass") else ()
            wanted += state.legal
            step = tables.step([tables.encoding.numbers[wanted[0]]])
        assert len(state.moves) > 80
        follow(tables, step, Random(1), 45)


@pytest.mark.parametrize(
    ("game", "n", "more", "why"),
    [
        ("eureka", 1, {}, "Use bowers.rl.env"),
        ("euchre", 0, {}, "n must be"),
        ("euchre", 10**9, {}, "n must be"),
        ("euchre", 1, {"threads": 0}, "threads must be"),
        ("euchre", 1, {"version": 1}, "version must be 2"),
        ("euchre", 1, {"jokers": True}, "no option"),
        ("euchre", 1, {"seed": 1.5}, "seed must be"),
    ],
)
def test_bad_arguments(game, n, more, why):
    with pytest.raises(bowers.BadOptions, match=why):
        vector(game, n, **more)


def test_a_state_is_an_ordinary_one():
    tables = vector("seven-hand", 2, seed=1, episode="game")
    for _ in range(150):
        step = tables.step(tables.sample())
    state = tables.state(np.int64(1))
    assert state.deal > 1
    assert bowers.loads(bowers.dumps(state)) == state
    view = state.view(state.turn)
    assert np.array_equal(Encoding(view, 2).observe(view), step.observation[1])
    with pytest.raises(bowers.BadOptions, match="from 0 to 1"):
        tables.state(2)
