"""A claim is made when, and only when, nothing could stop it."""

from functools import cache
from itertools import combinations, permutations, product
from random import Random

import pytest

import bowers
from bowers.core.cards import JOKER, NO_TRUMPS, without
from bowers.core.determinize import Determinizer, face, fit
from bowers.core.moves import Move
from bowers.tricks.claiming import can_claim, claim, play_out, why_no_claim
from bowers.tricks.playing import JOKER_LEADS
from tests.support import PLAIN_TABLES, dealt, play

TABLES = [table for table in PLAIN_TABLES if table[0] != "eureka"]
TABLES += [
    ("euchre", 4, "modern", {"no_trump": True, "joker": True}),
    ("euchre", 4, "modern", {"going_under": True, "partners_best": True, "defend_alone": True}),
    ("euchre", 4, "modern", {"partners_best": True, "best_first": True}),
    ("five-hundred", 6, "modern", {"three_pairs": True}),
    ("ecarte", 2, "classic", {"ace_high": True}),
]
every_table = pytest.mark.parametrize("table", TABLES, ids=lambda table: "-".join(map(str, table)))


def positions(table, deals):
    """Positions in the play. Good cards are mostly hoarded, or few hands would be worth a claim."""
    game, players, preset, options = table
    state, rng = bowers.new(game, players, preset, 7, **options, target=0, deals=deals), Random(7)
    while not state.over:
        view, move = state.view(state.turn), rng.choice(state.legal)
        if view.phase == "play":
            yield state
            ranking = view.table.ranking
            worth = {
                m: (ranking.suit_of[m.card] == ranking.trump, ranking.height[m.card]) for m in view.legal
            }
            usual = min(worth, key=worth.get)
        else:
            usual = "pass" if "pass" in view.legal else move
        state = state.play(usual if rng.random() < 0.7 else move)


def claimed(state):
    return " ".join(claim(state.view(state.turn)))


def hold_to(state, order, rng):
    """Hold the claimant to his order, while the others win what they can and otherwise play anything."""
    seat, deal, order = state.turn, state.deal, list(order)
    while not state.over and state.deal == deal:
        table = state.view(None).table
        assert table.trick or state.turn == seat, "another seat took a trick"
        if state.turn == seat:
            assert order[0] in state.legal
            move = order.pop(0)
        else:
            winners = [move for move in state.legal if table.ranking.beats(move.card, table.winning[1])]
            assert not winners
            move = rng.choice(state.legal)
        state = state.play(move)
    assert not order


@every_table
@pytest.mark.long
def test_a_claim_holds_against_the_real_cards_and_any_that_might_have_been(table):
    rng, claims = Random(1), 0
    for state in positions(table, 60):
        view = state.view(state.turn)
        if order := claim(view):
            claims += 1
            hold_to(state, order, rng)
            for _ in range(10):
                sample = view.sample(rng)
                assert claim(sample.view(view.seat)) == order
                hold_to(sample, order, rng)
    assert claims


def certain(view):
    """By brute force: whether some order beats every hand that another seat may hold, however played."""
    table, known = view.table, Determinizer(view)
    ranking, places = table.ranking, known.places()

    def stops(hand, tricks):
        if not tricks:
            return False
        led, best = tricks[0]
        return any(
            ranking.beats(card, best) or stops(without(hand, [card]), tricks[1:])
            for card in ranking.playable(hand, led, best)
        )

    @cache
    def possible(seat, hand):
        return fit(places | {card: [seat] for card in hand}, known.count) is not None

    def holds(order):
        tricks = [(move.words[1] if move.words[1:] else ranking.suit_of[move], move.card) for move in order]
        if table.trick:
            tricks[0] = (table.led, order[0].card)
        return not any(
            stops(tuple(map(face, hand)), tricks[seat in dict(table.trick) :]) and possible(seat, hand)
            for seat in set(range(view.players)) - {view.seat, *table.out}
            for hand in combinations(sorted(known.may[seat]), known.count[seat])
        )

    def leads(card):
        return JOKER_LEADS if card == JOKER and table.trump == NO_TRUMPS else [Move(card)]

    return any(
        holds((first, *rest))
        for first in view.legal
        if not table.trick or ranking.beats(first.card, table.winning[1])
        for cards in permutations(without(view.held, [first.card]))
        for rest in product(*map(leads, cards))
    )


@every_table
def test_no_certain_claim_is_missed(table):
    views = [state.view(state.turn) for state in positions(table, 12)]
    views = [view for view in views if len(view.held) <= 3 and not why_no_claim(view)]
    assert views
    assert [bool(claim(view)) for view in views] == list(map(certain, views))


def euchre(hand, moves="", others=("", "", ""), stock="9H", **options):
    """Hearts are made by the eldest, who holds the hand."""
    return dealt("euchre", [hand, *others], stock, f"order, discard {stock}, {moves}", **options)


def test_top_trumps_that_must_draw_the_rest_make_the_aces_good():
    assert claimed(euchre("JH JD AH KH AS")) == "JH JD AH KH AS"
    # Three trumps are out with the turn-up, and the dealer may have them all.
    assert claimed(euchre("JH JD AH AS AC")) == ""
    assert claimed(euchre("JH JD AH KH KS")) == ""


def test_a_missing_honour_stops_the_claim_only_if_it_can_be_guarded():
    assert claimed(euchre("JH JD AH QH TH")) == "JH JD AH QH TH"
    assert claimed(euchre("JH AH KH QH TH")) == ""


def test_trumps_that_the_others_have_shown_they_lack_are_out_of_play():
    others = ("KS QS JS TS 9S", "KC QC JC TC 9C", "AD KD QD TD 9D")
    state = euchre("JH KH AS AC TH", others=others)
    assert claimed(state) == ""
    assert claimed(euchre("JH KH AS AC TH", "JH, 9S, 9C, 9D", others)) == "KH TH AS AC"


def test_a_card_that_wins_the_trick_cheaply_saves_the_better_one():
    hands = ["AH KS KC KD QD", "KH QH JH 8H 7S"]
    assert claimed(dealt("ecarte", hands, "7H", "stand, KS, 7S, KC")) == "8H KH QH JH"
    assert claimed(dealt("ecarte", hands, "7H", "stand, KS")) == ""


def test_ecarte_is_claimed_by_its_own_ranking_and_never_where_a_trick_may_be_taken_back():
    hands = ["KH QH JH AH KS", "7C 8C 9C 7D 8D"]
    assert claimed(dealt("ecarte", hands, "7H", "stand")) == "KH QH JH AH KS"
    assert claimed(dealt("ecarte", hands, "7H", "stand", ace_high=True)) == ""
    state = dealt("ecarte", hands, "7H", "stand", revokes=True)
    assert claimed(state) == ""
    assert "revokes" in why_no_claim(state.view(0))


@pytest.mark.parametrize(
    ("trump", "hand", "claims"),
    [
        ("NT", "AS AS KS AH AH KH KH QH AD AD AC AC", True),
        # The first of two equal cards wins, but one ace does not draw the other.
        ("NT", "AS AS KS KS AH AH KH KH QH AD AD AC", True),
        ("NT", "AS KS KS AH AH KH KH QH AD AD AC AC", False),
        ("LO", "AS AS KS AH AH KH KH QH AD AD AC AC", False),
        ("LO", "9S 9S TS 9H 9H TH TH JH 9D 9D 9C 9C", True),
        ("H", "JH JH JD JD AH AH KH AS AS KS AD AC", True),
        ("H", "JH JH JD JD AH AH AS AS KS AD AD AC", False),
    ],
)
def test_with_two_packs_each_copy_is_counted(trump, hand, claims):
    state = dealt("bid-euchre", [hand, "", "", ""], "", f"bid 12{trump}, pass, pass, pass", preset="double")
    assert sorted(claimed(state).split()) == sorted(hand.split()) * claims


def five_hundred(hand, bids, **options):
    moves = f"{bids}, discard 7D, discard 8D, discard 9D"
    return dealt("five-hundred", [hand, "", ""], "7D 8D 9D", moves, **options)


def test_at_no_trumps_the_joker_calls_the_suit_that_needs_another_round():
    assert claimed(five_hundred("JK AC KC JC TC 9C AS KS AH KH", "bid 10NT, pass, pass")).startswith("JK C ")
    assert claimed(five_hundred("AC KC QC JC TC 9C AS KS AH KH", "bid 10NT, pass, pass")) == ""


def test_nothing_is_claimed_out_of_turn_at_misere_in_eureka_or_with_one_card():
    state = euchre("JH JD AH KH QH")
    assert claim(state.view(0))
    assert claim(state.view(1)) == claim(state.view(None)) == ()
    while len(state.view(0).hand) > 1 or state.turn != 0:
        state = state.play(state.legal[0])
    assert claimed(state) == ""
    assert claimed(dealt("euchre", ["JH JD AH KH QH", "", "", ""], "9H")) == ""
    assert claimed(bowers.new("eureka", seed=1)) == ""
    misere = five_hundred("JK AC KC QC JC TC AS KS AH KH", "bid open misere, pass, pass", open_misere=True)
    assert misere.view(0).phase == "play"
    assert claimed(misere) == ""


def test_a_claim_is_played_out_for_every_seat_to_the_end_of_the_deal():
    state = euchre("JH JD AH KH AS")
    after = play(state, ",".join(play_out(state)))
    assert (after.deal, after.scores, len(after.moves) - len(state.moves)) == (2, (2, 0, 2, 0), 20)
    assert play_out(euchre("JH JD AH KH KS")) == ()


@every_table
def test_a_look_at_the_real_hands_never_changes_who_can_claim(table):
    for state in positions(table, 6):
        assert can_claim(state) == bool(claimed(state))
