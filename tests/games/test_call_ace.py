"""Each scoring sentence of the article is a test, named for what it says."""

import pytest

import bowers
from tests.support import dealt, finish_deal, play, random_states, refusal, scored

MAKER = "JK JH JD AH 9S"


def called(players=4, call="call S"):
    state = dealt("call-ace", [MAKER, *[""] * (players - 1)], "KH", "order")
    return state.play(state.legal[0]).play(call)


@pytest.mark.parametrize(("players", "cards"), [(4, 25), (5, 29), (6, 33)])
def test_the_pack_grows_with_the_table(players, cards):
    view = bowers.new("call-ace", players).view(None)
    assert sum(view.hand_sizes) + view.stock_size + 1 == cards


@pytest.mark.parametrize("tricks", [3, 4])
def test_three_or_four_tricks_get_one_point_each(tricks):
    assert scored(called(), [tricks - 1, 1, 5 - tricks, 0], (0, 1)).scores == (1, 1, 0, 0)


@pytest.mark.parametrize(("players", "points"), [(4, 2), (5, 3), (6, 3)])
def test_a_march_scores_two_in_four_hand_and_three_in_five_or_six_hand(players, points):
    rest = [0] * (players - 2)
    assert scored(called(players), [4, 1, *rest], (0, 1)).scores == (points, points, *rest)


@pytest.mark.parametrize("players", [4, 5, 6])
def test_if_euchred_each_adversary_scores_two_regardless_of_the_number_of_players(players):
    table = scored(called(players), [1, 1, 3, *[0] * (players - 3)], (0, 1))
    assert table.scores == (0, 0, *[2] * (players - 2))


def test_the_euchre_of_a_lone_hand_also_counts_two():
    assert scored(called(call="alone"), [2, 1, 1, 1]).scores == (0, 2, 2, 2)


@pytest.mark.parametrize("players", [4, 5, 6])
def test_a_lone_march_scores_one_point_for_every_player_at_the_table(players):
    rest = [0] * (players - 1)
    assert scored(called(players, "alone"), [5, *rest]).scores == (players, *rest)


def test_trumps_cannot_be_called():
    state = dealt("call-ace", [MAKER, "", "", "9C"], "KH", "order, discard 9C")
    assert refusal(state, "call H") == "Hearts are trumps. Call a plain suit."


OTHERS = ["KS 9C TC JC QC", "QS 9D TD QD KD", "TS KC AC AD 9H"]


def spades_called(maker=MAKER, others=OTHERS, discard="AD"):
    return dealt("call-ace", [maker, *others], "KH", f"order, discard {discard}, call S", deals=1)


def partners(state, seat):
    return [s for s, side in enumerate(state.view(seat).sides) if side == "maker" and s]


def test_the_king_is_partner_when_the_ace_is_not_in_play_but_nobody_can_tell():
    state = play(spades_called(), "9S, KS, QS, TS")
    assert [partners(state, seat) for seat in (0, 1, 2, 3, None)] == [[]] * 5
    end = finish_deal(state)
    assert [partners(end, seat) for seat in (0, 1, 2, 3, None)] == [[1]] * 5
    assert end.scores == (2, 2, 0, 0)


def test_the_holder_of_the_ace_knows_at_once_and_the_rest_when_it_falls():
    state = spades_called(others=["AS 9C TC JC QC", *OTHERS[1:]])
    assert [partners(state, seat) for seat in (0, 1, 2, 3, None)] == [[], [1], [], [], []]
    assert [partners(play(state, "9S, AS"), seat) for seat in (0, 2, 3, None)] == [[1]] * 4


def test_the_dealer_who_discarded_the_ace_knows_that_the_king_is_best():
    state = play(spades_called(others=[*OTHERS[:2], "TS KC AC AS 9H"], discard="AS"), "9S, KS")
    assert [partners(state, seat) for seat in (0, 1, 2, 3)] == [[], [], [], [1]]


def test_everyone_knows_that_the_king_is_best_when_the_ace_was_turned_down():
    state = dealt("call-ace", [MAKER, *OTHERS], "AS", "pass," * 4 + "make H, call S")
    assert (partners(state, 1), partners(state, 2)) == ([1], [])
    assert partners(play(state, "9S, KS"), 2) == [1]


def test_a_maker_who_calls_his_own_ace_is_alone_and_only_he_knows():
    state = spades_called(maker="JK JH JD AH AS")
    assert state.view(0).sides == ("maker", "defender", "defender", "defender")
    assert state.view(1).sides == ("maker", None, None, None)
    assert finish_deal(state).scores == (4, 0, 0, 0)
    told = [view.table.roles(view, 0)[-1] for view in map(state.view, (0, 1))]
    assert told == ["no partner: nobody else has the best of spades", "maker"]
    said = finish_deal(state).view(1).sheet[0].summary
    assert said.endswith("The call on spades found no partner: {0} held the best in play, AS.")


def test_a_maker_who_calls_a_suit_that_nobody_holds_is_alone():
    # One spade is the left bower, one is discarded, and four are undealt.
    hands = ["JK JC JS AC KC", "9H TH JH QH KH", "9D TD JD QD KD", "AH AD 9C TC AS"]
    state = dealt("call-ace", hands, "QC", "order, discard AS, call S", deals=1)
    assert finish_deal(state).scores == (4, 0, 0, 0)
    assert finish_deal(state).view(1).sheet[0].summary.endswith("found no partner: nobody held any.")


@pytest.mark.parametrize("players", [4, 6])
def test_a_view_names_a_side_only_when_every_deal_it_allows_agrees(players):
    named = 0
    for state in random_states(bowers.new("call-ace", players, seed=players, deals=6), 1):
        view = state.view(1)
        if view.phase != "play":
            continue
        for world in [state, *(view.sample(seed) for seed in range(4))]:
            makers = view.table.true_makers(world.hands)
            for seat, side in enumerate(view.sides):
                assert side in (None, "maker" if seat in makers else "defender")
        named += None not in view.sides
    assert named
