"""Positions in which any good player knows what to do."""

import pytest

import bowers
from tests.support import dealt


def choices(state, name="expert"):
    return {bowers.bot(name, seed=seed).choose(state.view(state.turn)) for seed in range(4)}


def ranked(state, seed=1):
    """By the estimates alone, so that a test does not pass on `book`'s say-so."""
    estimates = bowers.bot("expert", seed=seed).assess(state.view(state.turn))
    return {each.move: each.value for each in estimates}


def test_never_orders_alone_into_the_right_bower():
    state = dealt("euchre", ["JD AH KH QH AS", "", "", ""], "JH")
    assert "order alone" not in choices(state)
    assert max(ranked(state), key=ranked(state).get) != "order alone"


def test_goes_alone_on_a_certain_march_but_not_when_one_point_wins_the_game():
    hands, moves = ["JH JD AH KH AS", "", "", ""], "pass, pass, pass, pass"
    assert choices(dealt("euchre", hands, "AC", moves)) == {"make H alone"}
    risky = ["JH JD 9H AS KC", "", "", ""]
    assert choices(dealt("euchre", risky, "AC", moves)) == {"make H alone"}
    assert choices(dealt("euchre", risky, "AC", moves, scores=[9, 8, 9, 8])) == {"make H"}


def test_gives_away_two_at_nine_seven_with_no_stopper_but_not_at_love_all():
    hands = ["9S TS QC 9C TD", "", "", ""]
    assert choices(dealt("euchre", hands, "JH", scores=[9, 7, 9, 7])) == {"order"}
    assert choices(dealt("euchre", hands, "JH")) == {"pass"}


def test_does_not_draw_partners_trumps():
    hands = ["JH JD 9H AS 9C", "KS QS KC QC AD", "AH KH QH 9S 9D", "TS JS JC KD QD"]
    state = dealt("euchre", hands, "AC", "pass, pass, pass, pass, make H, JH, QS, QH, TS")
    assert not choices(state) & {"JD", "9H"}


@pytest.mark.parametrize("name", ["steady", "expert"])
@pytest.mark.parametrize(
    ("last", "moves", "right"),
    [
        ("JH TH 9C TC KD", "9S, AS, TS", {"9C", "TC", "KD"}),  # could trump
        ("AS JS 9D TD 9C", "9S, KS, TS", {"JS"}),  # could overtake
    ],
)
def test_lets_partners_trick_be(name, last, moves, right):
    second = moves.split(", ")[1]
    state = dealt(
        "euchre",
        ["9S", f"{second} JD AH", "TS", last],
        "AC",
        f"pass, pass, pass, pass, pass, make H, {moves}",
    )
    assert choices(state, name) <= right


def test_does_not_raise_a_partner_whose_bid_wins_the_game_once_the_adversaries_are_out():
    hands, moves = ["", "", "", "JK JH AH KH 9H AS AC 5C 6D 7D"], "pass, bid 7H, pass"
    assert choices(dealt("five-hundred", hands, "", moves, preset="modern", scores=[0, 400] * 2)) == {"pass"}
    assert "pass" not in choices(dealt("five-hundred", hands, "", moves, preset="modern"))


def test_does_not_rescue_the_bidder_at_misere():
    hands = ["9H 7S 8S 9S 7C 8C 9C 7D 8D 9D", "AH 8H", "KH 7H"]
    moves = "bid open misere, pass, pass, discard AS, discard AC, discard AD, 9H"
    state = dealt("five-hundred", hands, "AS AC AD", moves, open_misere=True)
    assert choices(state) == {"8H"}
    assert choices(state.play("8H")) == {"7H"}


@pytest.mark.parametrize(
    ("hand", "bids"), [("5S 6S 8S 5C 6C 4D 5D 7D 4H 6H", True), ("QS 8S 5S 8H 7H 4H JC JD 8D 5D", False)]
)
def test_bids_open_misere_only_on_a_hand_that_can_stand_being_seen(hand, bids):
    state = dealt("five-hundred", [hand, "", "", ""], preset="modern")
    assert (choices(state) == {"bid open misere"}) == bids
    assert (ranked(state)["bid open misere"] > ranked(state)["pass"]) == bids


def test_the_dealer_discards_to_leave_a_void():
    state = dealt("euchre", ["", "", "", "JH 9H AS 9S TC"], "KH", "pass, pass, pass, order")
    assert choices(state) == {"discard TC"}


def test_gives_the_loner_its_best_trump():
    hands = ["JH AH KH AS 9C", "", "JD 9H AC TS 9D", ""]
    state = dealt(
        "euchre", hands, "QS", "pass, pass, pass, pass, make H alone, discard 9C", partners_best=True
    )
    assert choices(state) == {"give JD"}


def test_names_a_partner_who_has_bid_the_suit():
    hands = ["", "JH AH 9H 8H 3H AS AC", *[""] * 5]
    moves = "bid 5H, bid 6H, pass, pass, pass, pass, pass, discard 5S, discard 6S, discard 5C, discard 6C"
    # He names three, and the order cannot matter.
    for seed in range(4):
        state = dealt("seven-hand", hands, "5S 6S 5C 6C", moves, deals=1)
        for _ in range(3):
            values = ranked(state, seed)
            state = state.play(max(values, key=values.get))
        assert "partner 0" in state.moves


def test_calls_a_suit_whose_ace_it_lacks():
    state = dealt("call-ace", ["JH 9H TH AS 9C", "", "", ""], "AD", "pass, pass, pass, pass, make H")
    assert choices(state) <= {"call C", "call D"}


def test_ecarte_stands_on_trumps_and_proposes_on_rubbish():
    assert choices(dealt("ecarte", ["QH JH AH KS QS", ""], "7H")) == {"stand"}
    assert choices(dealt("ecarte", ["7S 8S 7D 9D 8C", ""], "7H")) == {"propose"}


def test_never_revokes_though_the_table_allows_it():
    state = dealt("ecarte", ["KS", "7S KH QH JH 7D"], "7H", "stand, KS", revokes=True)
    assert choices(state) == choices(state, "novice") == {"7S"}
    values = ranked(state)
    assert values["KH"] < values["7S"]


def test_a_poor_discard_is_judged_with_the_best_that_could_follow_it():
    hands = ["JK JH JD AH KH 9H AS 7S 8C 9C", "", ""]
    state = dealt("five-hundred", hands, "7D 8D AC", "bid 7H, pass, pass")
    assert min(each.made for each in bowers.bot("expert", seed=1).assess(state.view(0))) > 0.8


@pytest.mark.parametrize("theirs", range(0, 480, 40))
def test_with_his_bid_made_he_gives_the_defence_no_trick_whatever_the_score(theirs):
    hands = [
        "JK TS 6S 5S KH TH JC 7C 6C 7D",
        "KS QS 8S 9H 9C AD JD TD 9D 5D",
        "AS 9S QH 7H 4H KC QC 5C 6D 4D",
        "JS AH 8H 6H 5H AC 8C KD QD 8D",
    ]
    moves = (
        "bid 6NT, bid 7D, pass, pass, pass, discard 9C, discard 9H, discard TC, JD, 4D, 8D, JK, 6S, 7S, "
        "AS, JS, 5C, AC, 6C, 8S, AH, TH, QS, 4H, KD, 7D, 5D, 6D, 6H, KH, 9D, 7H, TD, 9S, QD, 7C, 8C, JC"
    )
    values = ranked(dealt("five-hundred", hands, "JH 7S TC", moves, scores=[theirs, 0] * 2, preset="modern"))
    assert values["AD"] > values["KS"]


@pytest.mark.parametrize("ours", range(-200, 240, 40))
def test_with_partners_bid_made_he_plays_for_all_ten_tricks_whatever_the_score(ours):
    hands = [
        "QS KH TH 9H 5H KC QC 7C 9D 4D",
        "AS TS 8S QH JC TC AD KD QD JD",
        "KS 7S JH 8H 7H AC 9C 6C 8D 5D",
        "JK 9S 6S 5S AH 6H 8C 5C 7D 6D",
    ]
    moves = (
        "pass, bid 6NT, pass, bid 7NT, pass, discard 4H, discard TC, discard JC, "
        "AS, 7S, 5S, QS, AD, 5D, 6D, 4D, KD, 8D, 7D, 9D, QD, 7H, 6S, 5H, JD, 6C"
    )
    state = dealt("five-hundred", hands, "JS TD 4H", moves, dealer=1, scores=[0, ours] * 2, preset="modern")
    estimates = {each.move: each for each in bowers.bot("expert", 1).assess(state.view(3))}
    better, worse = sorted((estimates["5C"], estimates["6H"]), key=lambda each: -each.points)
    assert better.value > worse.value


TWO_RED_BOWERS = ["JS 5S AH JH 8H 6H 4H 8C KD JD", "", "", ""]


@pytest.mark.parametrize("scores", [(200, 200), (300, 300), (260, 340), (400, 200)])
def test_near_the_game_no_bid_is_worth_more_than_a_game_is(scores):
    values = ranked(dealt("five-hundred", TWO_RED_BOWERS, "9S AD JC", preset="modern", scores=scores * 2))
    assert -1000 < min(values.values()) < max(values.values()) < 500


@pytest.mark.parametrize("name", ["instinct", "expert"])
def test_two_bowers_are_bid_in_the_long_suit_of_their_colour(name):
    state = dealt("five-hundred", TWO_RED_BOWERS, "9S AD JC", preset="modern", scores=[200] * 4)
    assert {move[-1] for move in choices(state, name)} == {"H"}
