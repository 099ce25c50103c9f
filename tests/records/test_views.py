"""`View.from_json`, beyond what the conformance suite asks of every game."""

from random import Random

import pytest

import bowers
from bowers import View
from tests.support import play, random_states


@pytest.mark.parametrize("seed", range(4))
def test_at_ecarte_each_view_hands_on_the_discards_to_the_next(seed):
    last, forgotten = {0: None, 1: None}, 0
    start = play(bowers.new("ecarte", seed=seed, revokes=seed % 2 == 0, deals=3), "propose, accept")
    for state in random_states(start, seed):
        for seat in last:
            view = state.view(seat)
            last[seat] = View.from_json(view.to_json(), last[seat])
            assert last[seat] == view
            forgotten += view.log != view.open_log
    assert forgotten


def test_discards_made_between_two_views_are_remembered_too():
    state = play(bowers.new("ecarte", seed=3), "propose, accept")
    seat, earlier = state.turn, state.view(state.turn)
    later = play(state, f"discard {earlier.held[0]}, discard {earlier.held[3]}, draw").view(seat)
    assert View.from_json(later.to_json(), earlier) == later


def test_an_earlier_view_of_another_deal_is_ignored():
    views = []
    for seed in (3, 4):
        state = play(bowers.new("ecarte", seed=seed), "propose, accept")
        views.append(state.play(state.legal[0]).view(state.turn))
    assert View.from_json(views[1].to_json(), views[0]).to_json() == views[1].to_json()


def test_eureka_is_read_at_every_move_however_long_its_log():
    state, book, rng = bowers.new("eureka", 4, seed=5), bowers.bot("book", 1), Random(1)
    while not state.over:
        view = state.view(state.turn)
        again = View.from_json(view.to_json())
        assert (again.table.rows, again.legal, again.story(view.public_log.length - 200)) == (
            view.table.rows,
            view.legal,
            view.story(view.public_log.length - 200),
        )
        state = state.play(rng.choice(view.legal) if rng.random() < 0.6 else book.choose(view))
    assert view.public_log.length > 200


def _view():
    state = bowers.new("euchre", seed=7).play("order")
    for _ in range(6):
        state = state.play(state.legal[0])
    return state.view(state.turn).to_json()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"legal": ["AS"]}, "legal does not follow"),
        ({"hand": ["AS"] * 4}, "rules can lead to"),
        ({"hand": ["AS"]}, "does not follow"),
        ({"seat": 9}, "rules can lead to"),
        ({"log": []}, "rules can lead to"),
        ({"log": [{"n": 10**12, "seat": 0, "move": None, "cards": []}]}, "rules can lead to"),
        ({"game": "bridge"}, "no game called"),
    ],
)
def test_a_view_that_is_wrong_is_refused(change, words):
    with pytest.raises(bowers.BowersError, match=words):
        View.from_json(_view() | change)


def test_a_part_that_is_missing_or_of_another_type_never_escapes_as_another_error():
    whole = _view()
    with pytest.raises(bowers.BadRecord, match="lacks 'game'"):
        View.from_json({"type": "position", "view": whole})
    with pytest.raises(bowers.BadRecord, match="not str"):
        View.from_json("{}")
    for key in whole:
        for value in (None, -1, "x", [None], {"a": 1}):
            try:
                read = View.from_json(whole | {key: value})
            except bowers.BowersError:
                continue
            assert list(read.legal) == whole["legal"]
