from itertools import pairwise, product, takewhile

import pytest

import bowers
from bowers.bots import conventions
from bowers.bots.conventions import Shows
from bowers.bots.instinct import policy
from bowers.bots.instinct.evaluation import sampled_deal
from bowers.core.cards import SAME_COLOUR
from tests.support import PLAIN_TABLES, dealt, random_states

NOBODY = ["", "", "", ""]


def auction(moves, hands=NOBODY, **options):
    state = dealt("five-hundred", hands, "", moves, preset="modern", **options)
    return state.view(state.turn)


@pytest.mark.parametrize(
    ("cards", "suit", "support"),
    [
        ("4H 5H 6H 7H KC", True, True),
        ("4H 5H 6H JD", True, True),
        ("4H 5H 6H 7H", False, True),
        ("4H 6H 9H QH JC QS", False, True),
        ("JK JD 4H 5H", True, True),
        ("JK JD 4H", True, True),
        ("JH AH KH", False, True),
        ("JK JH JC JS", False, True),
        ("4H 5H 6H", False, True),
        ("JD", False, True),
        ("AH KH JS JC", False, False),
    ],
)
def test_the_joker_and_left_bower_count_as_trumps(cards, suit, support):
    hearts, hand = auction("").table.ranking_for("H"), tuple(cards.split())
    assert conventions.bears_out(hand, hearts, Shows.SUIT, 10) == suit
    assert conventions.bears_out(hand, hearts, Shows.SUPPORT, 10) == support


@pytest.mark.parametrize(
    ("moves", "options", "shown"),
    [
        ("6s, 6h, 7s, 7h, 8s, pass", {}, [Shows.SUIT, Shows.SUIT, Shows.SUPPORT, Shows.SUPPORT, None, None]),
        ("6s, 6nt, 7c, 7nt, misere", {}, [Shows.SUIT, Shows.JOKER, Shows.SUIT, None, None]),
        ("6s, 7s", {}, [Shows.SUIT, Shows.SUIT]),
        ("pass, pass, 6nt", {}, [None, None, Shows.JOKER]),
        ("6s, pass, 6nt", {}, [Shows.SUIT, None, None]),
        ("6nt", {"joker_signal": False}, [None]),
    ],
)
def test_what_a_bid_shows_depends_on_what_its_side_has_said(moves, options, shown):
    assert [call.shows for call in conventions.calls(auction(moves, **options))] == shown


def test_three_players_name_real_suits_and_signal_nothing():
    assert [c.shows for c in conventions.calls(auction("6s, 6nt", ["", "", ""]))] == [Shows.SUIT, None]


@pytest.mark.parametrize(
    ("players", "options", "moves", "shown"),
    [
        (5, {}, "6s, 6nt, 7s, pass, pass, 8s", [Shows.SUIT, None, Shows.SUIT, None, None, None]),
        (6, {}, "6s, 6nt, 7s, pass, 8s", [Shows.SUIT, None, Shows.SUPPORT, None, Shows.SUPPORT]),
        (6, {"three_pairs": True}, "6s, pass, 7s, 8s", [Shows.SUIT, None, Shows.SUIT, Shows.SUPPORT]),
    ],
)
def test_with_five_or_six_only_a_fixed_partners_raise_is_support(players, options, moves, shown):
    assert [call.shows for call in conventions.calls(auction(moves, [""] * players, **options))] == shown


@pytest.mark.parametrize(
    ("game", "players", "preset", "moves", "words"),
    [
        ("five-hundred", 5, "modern", "6h", "Expects 6 tricks at hearts with average help."),
        ("five-hundred", 6, "modern", "6h", "It invites partner to raise."),
        ("bid-euchre", 6, "double", "5lo", "Expects 5 tricks at low no-trumps with average help."),
        ("bid-euchre", 4, "double", "bid H alone", "every trick at hearts with partner's best cards."),
        ("bid-euchre", 6, "modern", "bid H alone", "every trick at hearts by itself."),
        ("euchre", 6, "modern", "order", "with average help."),
        ("euchre", 6, "modern", "pass, pass, pass, order", "for partner, who gets the turn-up."),
    ],
)
def test_a_call_at_a_larger_table_counts_on_the_help_that_there_is(game, players, preset, moves, words):
    state = dealt(game, [""] * players, "", moves, preset=preset)
    assert conventions.calls(state.view(None))[-1].says.endswith(words)


def test_an_honest_bid_is_one_that_the_hand_bears_out():
    hand = "AH KH 4H 5H JS AS AC KC AD KD"
    sixes = [move for move in conventions.honest(auction("", [hand, "", "", ""])) if "6" in move]
    assert sixes == ["bid 6H"]
    sevens = [move for move in conventions.honest(auction("6c, pass", ["", "", hand, ""])) if "7" in move]
    assert sevens == ["bid 7C", "bid 7H", "bid 7NT"]


@pytest.mark.parametrize(
    ("moves", "rules", "words"),
    [
        ("pass, pass, order", {}, "lead a trump"),
        ("pass, order", {}, "go alone with the bower"),
        ("order", {"scores": [9, 7, 9, 7]}, "no trick against a lone hand"),
        ("order", {"scores": [9, 8, 9, 8]}, "Expects 3 tricks"),
        ("order", {"four_for_one": True}, "Expects 4 tricks"),
        ("pass, pass, pass, pass, make D", {}, "Next."),
        ("pass, pass, pass, pass, pass, make S", {}, "The other colour."),
        ("pass, " * 7 + "make S", {}, "could not pass"),
        ("order alone, discard JH, pass", {"defend_alone": True}, "all five"),
        ("pass, pass, pass, pass, pass, order", {"farmers_hand": True}, "go alone with the bower"),
    ],
)
def test_a_call_at_euchre_is_explained_by_seat_and_score(moves, rules, words):
    assert words in conventions.calls(dealt("euchre", NOBODY, "JH", moves, **rules).view(None))[-1].says


@pytest.mark.parametrize(("game", "players", "preset", "options"), PLAIN_TABLES)
def test_a_call_means_the_same_before_and_after_and_to_everyone(game, players, preset, options):
    states = list(random_states(bowers.new(game, players, preset, seed=1), 1, limit=12))
    for before, after in pairwise(states):
        if before.deal == after.deal and not after.over:
            call = conventions.would_show(before.view(before.turn)).get(after.moves[-1])
            told = conventions.calls(before.view(None)) + [call] * bool(call)
            assert conventions.calls(after.view(0)) == conventions.calls(after.view(None)) == told
            assert not call or after.view(None).log[call.n].move == call.move


def of_a_lesser_suit(view):
    """The bids of a new suit of three, where the other of its colour has five."""

    def length(suit):
        return sum(view.table.ranking_for(suit).suit_of[card] == suit for card in view.hand)

    lesser = [suit for suit, other in SAME_COLOUR.items() if length(suit) == 3 and length(other) >= 5]
    shown = conventions.would_show(view).items()
    return {
        move for move, call in shown if call.shows is Shows.SUIT and view.table.bids[move].trump in lesser
    }


@pytest.mark.parametrize(
    ("players", "options"),
    [
        *product([3, 4], [{}, {"inkles": True}, {"joker_signal": False}]),
        (5, {}),
        (6, {}),
        (6, {"three_pairs": True}),
    ],
)
def test_the_network_may_make_the_honest_bids_of_its_better_suits_unless_it_must_show_the_joker(
    players, options
):
    for seed in range(40):
        state = bowers.new("five-hundred", players, "modern", seed, deals=1, **options)
        for each in takewhile(lambda each: each.view(None).phase == "bid", random_states(state, seed)):
            view = each.view(each.turn)
            deal, honest = sampled_deal(view), set(conventions.honest(view)) - of_a_lesser_suit(view)
            moves = policy.candidate_moves(deal.rules, deal.deal)
            bits = moves ^ policy.frowned_on(deal.rules, deal.deal, moves)
            allowed = {move for move, number in deal.legal().items() if bits >> number & 1}
            if "JK" in view.hand and (signal := conventions.joker_signal(view)):
                assert {signal} <= allowed <= honest, bowers.dumps(each)
            else:
                assert allowed == honest, bowers.dumps(each)
