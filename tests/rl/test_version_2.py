import hashlib
import json
from random import Random

import numpy as np
import pytest

import bowers
from bowers.core.holdings import Layout
from bowers.core.state import laid_out, unpack
from bowers.games import GAMES
from bowers.rl import Encoding
from tests.kernel.test_deal import some_game, some_move
from tests.support import CARD_GAMES, dealt, play, random_states


def seen(state, seat):
    return Encoding(state.view(seat), 2).observe(state.view(seat))


def moved_left(state):
    """The same opening, with everyone one seat on."""
    setup, (table, cards) = unpack(state)
    hands, scores = cards.layout.hands, table.scores_before
    layout = Layout((hands[-1], *hands[:-1]), cards.layout.stock)
    return laid_out(setup, layout, table.eldest, (scores[-1], *scores[:-1]), table.number)


@pytest.mark.parametrize("name", CARD_GAMES)
def test_it_depends_on_the_view_alone_and_not_on_the_seats_number(name):
    rng = Random(name)
    for _ in range(3):
        state = some_game(GAMES[name], rng)
        twin, encoding, players = moved_left(state), Encoding(state.view(None), 2), state.players
        low, high = encoding.bounds()
        while not state.over and state.deal == 1:
            seat = rng.randrange(players)
            view = state.view(seat)
            mine, his = encoding.observe(view), encoding.observe(twin.view((seat + 1) % players))
            assert ((low <= mine) & (mine <= high)).all()
            assert {part for part, wrong in encoding.parts(mine != his).items() if wrong.any()} <= {"seat"}
            if rng.random() < 0.1:
                assert np.array_equal(mine, encoding.observe(view.sample(rng).view(seat)))
            move = some_move(state, rng)
            state = state.play(move)
            twin = twin.play(f"partner {(int(move[-1]) + 1) % players}" if move.verb == "partner" else move)
    assert ("seat" in encoding.shapes) == (name == "seven-hand"), "only its actions name seats"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("euchre", {"partners_best": True, "defend_alone": True, "going_under": True, "farmers_hand": True}),
        ("five-hundred", {"players": 4, "preset": "modern", "bid_after_pass": True}),
        ("seven-hand", {}),
        ("ecarte", {"revokes": True}),
    ],
)
def test_no_two_histories_that_a_seat_can_tell_apart_look_alike(game, options):
    """Neighbours are what might: a game, and the same with two of its moves exchanged."""
    rng, start, known, exchanged = Random(game), bowers.new(game, seed=3, deals=1, **options), {}, 0
    encoding = Encoding(start.view(None), 2)
    for _ in range(25):
        states = [start]
        while not states[-1].over and states[-1].deal == 1:
            states.append(states[-1].play(some_move(states[-1], rng)))
        moves = states[-1].moves
        for first in range(len(moves) - 1):
            second = min(len(moves) - 1, first + rng.choice([1, 1, 2, start.players]))
            other = states[first]
            for move in (moves[second], *moves[first + 1 : second], moves[first]):
                other = other and other.deal == 1 and move in other.legal and other.play(move)
            if other and moves[first] != moves[second]:
                exchanged += 1
                for state in (other, states[second + 1]):
                    for view in map(state.view, {states[first].turn, 0}):
                        assert known.setdefault(encoding.observe(view).tobytes(), view.log) == view.log
    assert exchanged > 5


def test_the_calls_can_be_read_back_in_order():
    auction = ["pass", "bid 6S", "pass", "bid 7H", "bid misere", "pass", "pass", "bid 8D", "pass"]
    state = play(bowers.new("five-hundred", 4, "modern", 1, bid_after_pass=True), ", ".join(auction))
    view = state.view(state.turn)
    parts, talk, heard = Encoding(view, 2).parts(seen(state, view.seat)), view.table.talk, []
    for column, call in enumerate(talk):
        if column and parts["said"][:, column].any():
            heard.append(call)
        heard += ["pass"] * int(parts["passed"][:, column].sum())
    assert heard == auction
    assert parts["said"][:, talk.index("bid 8D")].tolist() == [0, 0, 1, 0], "partner's bid"


def test_what_an_observation_holds():
    hands, moves = ["AS", "KS", "", "JH AH 9C"], "pass, order, discard 9C, AS"
    state = dealt("euchre", hands, "9H", moves, scores=[3, 5, 3, 5])
    encoding = Encoding(state.view(3), 2)
    parts = encoding.parts(seen(state, 3))

    def cards(part):
        return {encoding.actions[i] for i in part.nonzero()[0]}

    assert cards(parts["hand"]) == set(state.hands[3])
    assert [cards(parts[name]) for name in ("laid_away", "turn_up", "shown")] == [{"9C"}, {"9H"}, {"9H"}]
    assert cards(parts["trick"]) == cards(parts["played"][1]) == cards(parts["played_to"]) == {"AS"}
    names = ("dealer", "winning", "turn", "maker", "trump", "led")
    assert [parts[name].argmax() for name in names] == [0, 1, 2, 2, 1, 0]
    assert parts["makers"].tolist() == [1, 0, 1, 0]
    assert parts["scores"] == pytest.approx([0.5, 0.3, 0.5, 0.3])
    assert not encoding.parts(seen(state, 1))["laid_away"].any()


def test_eureka_is_version_1_counted_from_the_observer():
    *_, state = random_states(bowers.new("eureka", 3, seed=1), 1, limit=30)
    encoding = Encoding(state.view(1))
    old, new = encoding.parts(encoding.observe(state.view(1))), encoding.parts(seen(state, 1))
    assert np.array_equal(new["laid"], old["laid"][[1, 2, 0]])
    assert not np.array_equal(new["laid"], old["laid"])
    assert np.array_equal(new["pile"], old["pile"])


def test_version_2_is_frozen():
    digest = hashlib.sha256()
    for game in ("euchre", "bid-euchre", "seven-hand", "call-ace", "five-hundred", "ecarte", "eureka"):
        *_, state = random_states(bowers.new(game, seed=1), 1, limit=18)
        digest.update(json.dumps([Encoding(state.view(1), 2).shapes, seen(state, 1).tolist()]).encode())
    assert digest.hexdigest()[:16] == "06ba75b3f07c3966"
