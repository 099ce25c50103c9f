from collections import Counter
from random import Random

import pytest

from bowers.core.determinize import fit
from tests.support import dealt, play

HANDS = ["JD KH QH AS KS", "9C QS JS QC AD", "JH TD QD KD AH", "TS TC JC KC AC"]


def samples(state, seat, count=300):
    rng, view = Random(1), state.view(seat)
    return [view.sample(rng) for _ in range(count)]


def test_throwing_off_on_the_left_bower_shows_no_trumps_but_allows_diamonds():
    held = {
        c for s in samples(dealt("euchre", HANDS, "9H", "order, discard TS, JD, 9C"), 0) for c in s.hands[1]
    }
    assert not {card for card in held if card[1] == "H"}
    assert {"AD", "KD", "9D"} <= held


def test_undealt_cards_and_the_dealers_discard_vary():
    worlds = samples(dealt("euchre", HANDS, "9H", "order, discard TS"), 0)
    assert len({world.moves[1] for world in worlds}) == 24 - 5, "any card that seat 0 does not hold"
    assert {card for world in worlds for card in world.hands[1]} >= {"TH", "9S", "9D", "TS"}


@pytest.mark.parametrize("bury_upcard", [True, False])
def test_a_card_taken_up_stays_with_the_dealer_or_his_discard(bury_upcard):
    worlds = samples(dealt("euchre", HANDS, "9H", "order, discard TS", bury_upcard=bury_upcard), 0)
    assert {("9H" in w.hands[3], w.moves[1] == "discard 9H") for w in worlds} == (
        {(True, False), (False, True)} if bury_upcard else {(True, False)}
    )


def test_a_dealer_who_shows_out_of_trumps_must_have_buried_the_card():
    state = dealt("euchre", HANDS, "9H", "order, discard 9H, JD, 9C, JH, TS")
    assert {world.moves[1] for world in samples(state, 0, 30)} == {"discard 9H"}


def test_samples_are_near_uniform_under_a_void():
    # Seat 1 has no trumps. Three trumps are unseen: JH, AH and TH, over seats 2 and 3 (5 and 4 free
    # places), the discard (1) and the stock (3). Each is in seat 2's hand in 5 of 13 deals.
    state = play(dealt("euchre", HANDS, "9H", "order, discard TS", bury_upcard=False), "JD, 9C")
    counts = Counter(card for world in samples(state, 0, 1500) for card in world.hands[2])
    assert [counts[card] / 1500 for card in ("JH", "AH", "TH")] == pytest.approx([5 / 13] * 3, abs=0.04)


def test_a_sample_does_not_know_the_deals_to_come():
    state = dealt("euchre", HANDS, "9H")
    assert len({world.seed for world in samples(state, 0, 5)} | {state.seed}) == 6


def test_fit_moves_a_card_aside_to_make_room_and_knows_when_it_cannot():
    assert fit({"AS": [0, 1], "KS": [0]}, {0: 1, 1: 1}) == {0: ["KS"], 1: ["AS"]}
    assert fit({"AS": [0], "KS": [0]}, {0: 1, 1: 1}) is None
