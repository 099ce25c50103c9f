"""Deals and tables printed between 1888 and 1914, with the results their authors give."""

import pytest

from bowers.games.five_hundred import bid_table
from tests.support import dealt, play

# Leeds and Dwight, The Laws of Euchre (1888). Seat 0 deals, and his hand is shown after the discard.
# The book scores a euchred lone hand differently, so results are compared in tricks.
LEEDS = {
    "I": (
        ["9C JC AH KH 8S", "AC QH 8H JD TS", "7D 8D TD QS TH", "KC TC AS 9S 9H"],
        "9C",
        0,
        False,
        {"JD 7D TC 8S AS 9C TS QS JC AC 8D KC KH": "point", "JD 7D TC JC": "euchred"},
    ),
    "II": (
        ["KH QH QS JS QC", "JH 8H AC KS 9S", "JD AH AS 8S 7D", "8D 9D TD TC 7H"],
        "KH",
        2,
        False,
        {"JH AH 7H QH 8H": "euchred", "JH AH 7H KH AC": "point"},
    ),
    "III": (
        ["9H JD 7H QC 8C", "QH TH AD KC 9S", "JH 8H AC AS TS", "AH KH KS KD TC"],
        "9H",
        2,
        False,
        {"TH JH KH 7H AC TC 8C KC AS KS 9H 9S JD QH 8H AH QC AD TS KD": "march"},
    ),
    "IV": (
        ["JH KH AC AS KS", "JD AH QH 9S AD", "TH 7H JS TS KD", "9H 7S 8S KC 8C"],
        "JH",
        0,
        False,
        {"JD 7H 9H JH AS 9S TS 7S": "euchred"},
    ),
    "VI": (
        ["AD JD TD KS TC", "AS 7S JH KC QC", "AH TH JC 7C QS", "KH 8H 9C 8C QD"],
        "AD",
        0,
        False,
        {"KC 7C 8C TC QC JC 9C TD KS AS QS QD KH AD JH": "euchred"},
    ),
    "VII": (
        ["QC JC AC KS QS", "JS 8C AH 9H 8H", "KC TC 9C 7D 9D", "AS 9S KD QD JH"],
        "QC",
        0,
        True,
        {"AH JH QC JC 8C 9S KS 8H AS": "euchred"},
    ),
    "VIII": (
        ["9D JH QS QH 9H", "AD KD TD AS TS", "QD 7D 8D AH 8H", "AC QC TC KH 9S"],
        "9D",
        1,
        False,
        {"AD 7D TC JH QS AS 8D 9S 8H KH 9H TS AC 9D TD QD": "euchred"},
    ),
    "IX": (
        ["QC JC JS QD JD", "AC KC AD KD 7D", "", "9C TD KS 7S 7H"],
        "QC",
        0,
        True,
        {"AD TD JD 7D 9C QD": "euchred"},
    ),
}


def best_tricks(state, side):
    """The tricks that a side ends with if everyone plays perfectly with all cards face up."""
    seen = {}

    def search(state):
        table = state.view(None).table
        if state.over:
            return table.tricks_of(side)
        key = (state.hands, state.turn, table.trick, table.tricks_of(side))
        if key not in seen:
            seen[key] = (max if state.turn in side else min)(search(state.play(m)) for m in state.legal)
        return seen[key]

    return search(state)


@pytest.mark.parametrize("number", LEEDS)
def test_leeds_and_dwight(number):
    hands, turn_up, maker, alone, lines = LEEDS[number]
    named = " ".join(hands)
    # The book does not say what the dealer discarded, so it is any card that nobody holds.
    discard = next(card for card in ("7S", "8S", "9S", "7H", "7D", "7C", "8D", "8C") if card not in named)
    bidding = ["pass"] * ((maker - 1) % 4) + ["order alone" if alone else "order", f"discard {discard}"]
    hands = [hands[0].replace(turn_up, discard), *hands[1:]]
    start = dealt("euchre", hands, turn_up, ",".join(bidding), dealer=0, preset="classic", deals=1)
    for plays, result in lines.items():
        tricks = best_tricks(play(start, plays.replace(" ", ",")), (maker, (maker + 2) % 4))
        assert result == ("march" if tricks == 5 else "point" if tricks >= 3 else "euchred")


# Hoyle's Games Modernized (1909). Seat 0 is the elder.


def ecarte(elder, dealer, stock, moves, **options):
    return dealt("ecarte", [elder, dealer], stock, moves, deals=1, **options)


def test_hoyle_1_the_turned_king_and_the_vole_make_three():
    exchange = (
        "propose, accept, discard TD, discard 7D, discard 9C, draw, discard AD, discard 8H, draw, stand"
    )
    state = ecarte("TS KH TD 7D 9C", "QS JS AS AD 8H", "KS KD 7S 7H 9S 8S", exchange)
    assert set(state.hands[0]) == {"TS", "KH", "KD", "7S", "7H"}
    assert best_tricks(state, [1]) == 5
    assert play(state, "KH, 8S, QS, 7S, JS, TS, AS, 7H, 9S, KD").scores == (0, 3)


def test_hoyle_2_a_refusal_wins_the_vole():
    state = ecarte("KD AD 8H 7H TS", "KS QS JS 8C 7C", "9C", "propose, refuse")
    assert best_tricks(state, [1]) == 5
    assert play(state, "KD, 7C, KS, TS, QS, 7H, JS, 8H, 8C, AD").scores == (0, 2)


def test_hoyle_4_as_printed():
    # The book's dealer keeps quiet about his king, to trap the elder. Ours is marked for him, so the
    # two points for the elder's failed stand come on top of it.
    moves = "stand, KS, 8S, QD, KD, KC, JD, QS, AD, AH, AS"
    state = ecarte("QD JD KS QS AS", "KD AD AH KC 8S", "9D", moves, scores=[4, 3])
    table = state.view(None).table
    assert table.won == (2, 3)
    assert [award.points for award in table.awards] == [1, 2]
    assert state.winners == (1,)


@pytest.mark.parametrize(
    ("elder", "dealer", "turn_up", "leads", "point_to"),
    [
        ("QD TD TC 8C 8H", "JC AH JH TH 8D", "JD", "QD TD", "dealer"),
        ("QD TD TC 8C 8H", "JC AH JH TH 8D", "JD", "TC", "elder"),
        ("QD JD KS QS AS", "KD AD AH KC 8S", "9D", "KS QS", "elder"),
        ("QC QD QH 8H 8S", "KH 9H 9D 7D 9S", "TS", "QH", "dealer"),
        ("QS TS JH TH TD", "JS 7S 7H JD 8D", "7D", "QS", "dealer"),
        ("QS TS JH TH TD", "JS 7S 7H JD 8D", "7D", "JH TH", "elder"),
        ("QH AH 7H KS KD", "KH JH 9H 8H 9C", "TH", "", "dealer"),
    ],
)
def test_hoyle_3_to_7_the_point_goes_where_the_book_says(elder, dealer, turn_up, leads, point_to):
    state = ecarte(elder, dealer, turn_up, "stand")
    for lead in leads.split():
        assert state.turn == 0
        state = state.play(lead)
        state = max((state.play(move) for move in state.legal), key=lambda after: best_tricks(after, [1]))
    assert point_to == ("elder" if best_tricks(state, [0]) >= 3 else "dealer")


# Foster's Complete Hoyle (1914) and Hoyle's Games Modernized (1909): six to ten tricks.
ORIGINAL = {
    "S": [40, 80, 120, 160, 200],
    "C": [60, 120, 180, 240, 300],
    "D": [80, 160, 240, 320, 400],
    "H": [100, 200, 300, 400, 500],
    "NT": [120, 240, 360, 480, 600],
}
AVONDALE = {
    "S": [40, 140, 240, 340, 440],
    "C": [60, 160, 260, 360, 460],
    "D": [80, 180, 280, 380, 480],
    "H": [100, 200, 300, 400, 500],
    "NT": [120, 220, 320, 420, 520],
}


@pytest.mark.parametrize(("avondale", "printed"), [(False, ORIGINAL), (True, AVONDALE)])
def test_five_hundred_tables(avondale, printed):
    bids = bid_table(avondale, False, False)
    assert {suit: [bids[f"bid {n}{suit}"].value for n in range(6, 11)] for suit in printed} == printed
