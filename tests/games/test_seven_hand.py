"""Each scoring sentence of the article is a test, named for what it says."""

import pytest

import bowers
from tests.support import dealt, legal, play, refusal, scored


def contract(bid, partners=""):
    state = dealt(
        "seven-hand", ["JK JH JD AH KH QH TH", *[""] * 6], "AS AC AD KS", f"bid {bid}" + ", pass" * 6
    )
    if state.view(0).phase == "discard":
        state = play(state, "discard AS, discard AC, discard AD, discard KS")
    return play(state, ",".join(f"partner {seat}" for seat in partners))


@pytest.mark.parametrize(("bid", "partners"), [("5H", 2), ("6H", 3), ("7H", 3), ("10H", 0), ("20H", 0)])
def test_two_partners_for_five_three_for_six_or_seven_and_none_above(bid, partners):
    state = contract(bid, "123"[:partners])
    assert (state.view(0).phase, state.turn) == ("play", 0)
    assert state.view(6).sides.count("maker") == 1 + partners


def test_all_he_can_score_is_the_amount_of_his_bid():
    assert scored(contract("5H", "25"), [7, 0, 0, 0, 0, 0, 0]).scores == (5, 0, 5, 0, 0, 5, 0)


@pytest.mark.parametrize("tricks", [6, 7])
def test_he_and_his_partners_all_score_the_same(tricks):
    table = scored(contract(f"{tricks}H", "123"), [tricks - 3, 1, 1, 1, 7 - tricks, 0, 0])
    assert table.scores == (tricks,) * 4 + (0,) * 3


@pytest.mark.parametrize("bid", [10, 20])
def test_without_partners_he_scores_ten_or_twenty_as_bid(bid):
    assert scored(contract(f"{bid}H"), [7, 0, 0, 0, 0, 0, 0]).scores == (bid, 0, 0, 0, 0, 0, 0)
    assert scored(contract(f"{bid}H"), [6, 1, 0, 0, 0, 0, 0]).scores == (0, *[bid] * 6)


def test_if_he_has_not_bid_ten_he_must_take_partners():
    state = contract("7H", "1")
    assert legal(state) == {f"partner {seat}" for seat in range(2, 7)}
    assert refusal(state, "partner 0") == "You cannot be your own partner."
    assert refusal(state, "partner 1") == "Seat 1 is your partner already."
    assert state.view(2).sides == ("maker", "maker", *[None] * 5)


def test_if_the_bidders_side_fails_each_adversary_scores_the_bid_and_nobody_is_set_back():
    assert scored(contract("5H", "12"), [2, 1, 1, 3, 0, 0, 0]).scores == (0, 0, 0, 5, 5, 5, 5)


def test_five_is_the_lowest_bid_and_suits_do_not_rank():
    state = dealt("seven-hand", [""] * 7)
    assert refusal(state, "4h") == "The bids are 5, 6, 7, 10 and 20, each in a suit."
    assert refusal(state.play("5s"), "5h") == "A bid of 5 in hearts does not beat 5 in spades."


def test_twenty_leaves_the_widow_untouched():
    assert (contract("20H").view(0).stock_size, contract("10H").view(0).stock_size) == (4, 0)


def test_seven_deals_make_a_game_and_equal_scores_share_it():
    state = play(bowers.new("seven-hand", seed=1), "pass," * 48)
    assert (state.deal, state.over) == (7, False)
    assert state.play("pass").winners == tuple(range(7))
