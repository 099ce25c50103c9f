import pytest

import bowers
from tests.support import dealt, finish_deal, legal, play, refusal, scored, seen_by

HEARTS = ["AH KH QH AS KS", "JD 9C QS JS QC", "JH TD QD KD AD", "TS TC JC KC AC"]


def test_the_default_is_the_modern_game_for_four():
    state = bowers.new("euchre")
    assert (state.players, state.preset) == (4, "modern")
    assert state.options.items() >= {"pack": 24, "target": 10, "stick_the_dealer": True}.items()
    assert bowers.new("euchre", preset="classic").options.items() >= {"pack": 32, "target": 5}.items()


def test_all_four_passing_twice_throws_the_deal_in_and_the_next_dealer_deals():
    state = dealt("euchre", HEARTS, "9H", "pass," * 8, preset="classic")
    view = state.view(None)
    assert (state.deal, view.dealer, state.scores) == (2, 0, (0, 0, 0, 0))
    assert "thrown in" in view.sheet[0].summary


def test_a_stuck_dealer_may_not_pass():
    state = dealt("euchre", HEARTS, "9H", "pass," * 7)
    assert refusal(state, "pass") == "The dealer is stuck: he must name trumps."
    assert refusal(state, "make H") == "Hearts were turned down. Name another suit."


def test_the_card_taken_up_may_be_discarded_only_in_the_modern_game():
    assert "discard 9H" in dealt("euchre", HEARTS, "9H", "order").legal
    classic = dealt("euchre", HEARTS, "9H", "order", preset="classic")
    assert refusal(classic, "discard 9H") == "You took up 9H, and may not discard it."


@pytest.mark.parametrize("suit", ["S", "D"])
def test_a_turned_joker_proposes_the_agreed_suit(suit):
    state = dealt("euchre", HEARTS, "JK", joker=True, joker_suit=suit)
    assert state.play("order").view(0).table.trump == suit
    assert f"make {suit}" not in play(state, "pass," * 4).legal


@pytest.mark.parametrize(("maker", "leader"), [(0, 0), (1, 0), (2, 1), (3, 0)])
def test_a_lone_hand_from_each_seat(maker, leader):
    state = dealt("euchre", HEARTS, "9H", "pass," * maker + "order alone", deals=1)
    if maker == 1:
        assert "9H" not in state.hands[3]
    else:
        state = state.play("discard TS")
    assert state.turn == leader
    tricks = finish_deal(state).view(None).table.tricks
    assert [{seat for seat, _ in trick.plays} for trick in tricks] == [{0, 1, 2, 3} - {(maker + 2) % 4}] * 5


@pytest.mark.parametrize(
    ("players", "call", "won", "points"),
    [
        (4, "order", [2, 1, 1, 1], (1, 0, 1, 0)),
        (4, "order", [4, 1, 0, 0], (1, 0, 1, 0)),
        (4, "order", [3, 0, 2, 0], (2, 0, 2, 0)),
        (4, "order", [1, 2, 1, 1], (0, 2, 0, 2)),
        (4, "order alone", [5, 0, 0, 0], (4, 0, 4, 0)),
        (4, "order alone", [4, 1, 0, 0], (1, 0, 1, 0)),
        (4, "order alone", [2, 3, 0, 0], (0, 2, 0, 2)),
        (3, "order", [5, 0, 0], (3, 0, 0)),
        (3, "order", [2, 3, 0], (0, 2, 2)),
        (2, "order", [5, 0], (2, 0)),
    ],
)
def test_scores(players, call, won, points):
    assert scored(dealt("euchre", HEARTS[:players], "9H", call), won).scores == points


def test_two_who_reach_game_together_share_it_unless_one_is_ahead():
    for scores, winners in (([0, 8, 8], (1, 2)), ([0, 8, 9], (2,)), ([0, 7, 7], ())):
        assert scored(dealt("euchre", HEARTS[:3], "9H", "order", scores=scores), [2, 3, 0]).winners == winners


class TestHouseRules:
    def test_canadian_loner(self):
        state = dealt("euchre", HEARTS, "9H", "pass", canadian_loner=True)
        assert legal(state) == {"pass", "order alone"}
        assert refusal(state, "order it up") == "The dealer's partner may order only alone at this table."
        assert "order" in play(state, "pass").legal
        assert "make C" in play(state, "pass," * 4).legal

    @pytest.mark.parametrize(("maker", "leader"), [(0, 1), (1, 2), (2, 3), (3, 0)])
    def test_the_seat_left_of_the_loner_leads(self, maker, leader):
        state = dealt("euchre", HEARTS, "9H", "pass," * (4 + maker), loner_lead="loner")
        assert state.play("make C alone").turn == leader
        assert state.play("make C").turn == 0

    def test_a_lone_defenders_euchre_scores_four(self):
        hands = ["KH QH TH AS KS", "9C QS JS QC 9D", "9S TD QD KD AD", "JH JD AH KC AC"]
        state = dealt("euchre", hands, "9H", "order alone, discard KC", defend_alone=True, deals=1)
        assert (state.turn, legal(state)) == (1, {"pass", "defend alone"})
        state = play(state, "pass, defend alone, AS, 9H, JH, TH, JD, QH, AH, KH, AC, KS")
        assert state.scores == (0, 4, 0, 4)

    def test_only_the_first_defender_to_ask_goes_alone(self):
        state = dealt("euchre", HEARTS, "9H", "order alone, discard TS", defend_alone=True)
        alone = state.play("defend alone")
        assert (alone.view(0).phase, set(alone.view(0).table.out)) == ("play", {2, 3})
        assert scored(alone, [5, 0, 0, 0]).scores == (4, 0, 4, 0)
        assert scored(play(state, "pass, pass"), [2, 3, 0, 0]).scores == (0, 2, 0, 2)

    def test_nobody_defends_alone_against_a_partnership(self):
        assert dealt("euchre", HEARTS, "9H", "order, discard TS", defend_alone=True).view(0).phase == "play"

    def test_partners_best_is_seen_by_the_partners_alone(self):
        state = dealt("euchre", HEARTS, "9H", "order alone, discard TS, discard KS", partners_best=True)
        assert state.turn == 2
        state = state.play("give JH")
        assert state.hands[0] == ("JH", "AH", "KH", "QH", "AS")
        assert [seat for seat in (0, 1, 2, 3, None) if "JH" in seen_by(state, seat)] == [0, 2]
        assert [seat for seat in (0, 1, 2, 3, None) if "KS" in seen_by(state, seat)] == [0]
        assert all("JH" in state.view(2).sample(seed).hands[0] for seed in range(20))
        assert not all("JH" in state.view(1).sample(seed).hands[0] for seed in range(20))

    def test_going_under_is_seen_by_nobody_else(self):
        hands = ["AH KH QH AS KS", "9C TC 9S TS JC", "9D TD 9H KD AD", "QS JS QC KC AC"]
        state = dealt("euchre", hands, "TH JH JD QD", going_under=True)
        assert legal(state) == {"pass"}
        state = state.play("pass")
        assert len(state.legal) == 5
        assert "three nines and tens" in refusal(state, "go under 9C TC JC")
        state = state.play("go under TC 9s 9c")
        assert set(state.hands[1]) == {"TS", "JC", "JH", "JD", "QD"}
        # Seat 2 could have gone under too, but only the first may.
        assert (state.turn, state.view(0).phase) == (0, "order")
        for seat in (0, 2, 3, None):
            assert not seen_by(state, seat) & {"9C", "TC", "9S", "JH", "JD", "QD"}
        for seed in range(20):
            laid_away = state.view(0).sample(seed).moves[1].words[1:]
            assert [card[0] in "9T" for card in laid_away] == [True] * 3

    def test_no_trump_has_no_bowers(self):
        assert "not played" in refusal(dealt("euchre", HEARTS, "9H", "pass," * 4), "make NT")
        state = dealt("euchre", HEARTS, "9H", "pass," * 4 + "make NT, AH", no_trump=True)
        assert len(state.legal) == 5
        state = play(state, "JD, JH, TS")
        assert (state.turn, state.view(0).table.won) == (0, (1, 0, 0, 0))

    def test_the_joker_at_no_trump_names_a_suit(self):
        hands = ["JK KH QH AS KS", *HEARTS[1:]]
        state = dealt("euchre", hands, "9H", "pass," * 4 + "make NT, JK C", no_trump=True, joker=True)
        assert legal(state) == {"9C", "QC"}

    def test_loner_euchred(self):
        for call, points in (("order alone", 4), ("order", 2)):
            state = dealt("euchre", HEARTS, "9H", call, loner_euchred=4)
            assert scored(state, [2, 3, 0, 0]).scores == (0, points, 0, points)

    @pytest.mark.parametrize(
        ("options", "reason"),
        [
            ({"players": 3, "defend_alone": True}, "defend_alone needs four players"),
            ({"players": 2, "partners_best": True}, "partners_best needs four players"),
            ({"players": 3, "canadian_loner": True}, "canadian_loner needs four players"),
            ({"players": 3, "loner_lead": "loner"}, "loner_lead needs four players"),
            ({"players": 3, "loner_euchred": 4}, "loner_euchred needs four players"),
            ({"preset": "classic", "going_under": True}, "24-card pack"),
            ({"joker": True, "going_under": True}, "no joker"),
        ],
    )
    def test_options_that_cannot_go_together(self, options, reason):
        with pytest.raises(bowers.BadOptions, match=reason):
            bowers.new("euchre", **options)
