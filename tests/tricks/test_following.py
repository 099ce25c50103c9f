from tests.support import dealt, legal, play, refusal

REST = ["JH TD QD KD 9D", "TS TC JC KC AC"]


def hearts(leader, second):
    return dealt("euchre", [leader, second, *REST], "9H", "order, discard TS")


def test_the_left_bower_must_follow_a_trump_lead_and_beats_the_ace():
    state = hearts("AH KH QH AS AD", "JD 9C KS QS QC").play("AH")
    assert legal(state) == {"JD"}
    assert refusal(state, "9C") == "JD is the left bower, a trump, so you must play it to the heart lead."
    assert state.play("JD").view(0).table.winning == (1, "JD")


def test_the_left_bower_need_not_follow_its_own_suit():
    assert legal(hearts("AH KH QH AS AD", "JD 9C KS QS QC").play("AD")) == {"JD", "9C", "KS", "QS", "QC"}


def test_the_left_bower_may_not_stand_in_for_its_own_suit():
    state = play(hearts("AH KH QH AS KS", "JD AD 9C QS QC"), "AS, QS, JH, 9H, 9D, TC, KS")
    assert refusal(state, "JD") == "JD is the left bower, a trump, so it does not follow diamonds: play AD."


def test_a_hand_is_held_with_the_bowers_among_the_trumps_and_colours_alternating():
    assert hearts("9C AD TH JD AS", "").view(0).hand == ("JD", "TH", "AS", "AD", "9C")


def test_a_card_not_held_is_refused_without_saying_where_it_is():
    state = hearts("AH KH QH AS AD", "JD 9C KS QS QC")
    assert [refusal(state, card) for card in ("JD", "2C")] == ["You do not hold JD.", "You do not hold 2C."]
