"""Every way that a game can end is given its reason."""

import pytest

import bowers
from bowers.games import GAMES
from tests.support import dealt, random_states, scored


def ending(state, won):
    return scored(state, won).ending().format(*"ABCDEFG")


@pytest.mark.parametrize("game", GAMES)
def test_a_view_has_an_ending_only_when_the_game_is_over(game):
    short = {"sentence": "a banana ban"} if game == "eureka" else {"deals": 2}
    *during, last = random_states(bowers.new(game, seed=1, **short), 1)
    assert {state.view(None).to_json()["ending"] for state in during} == {""}
    said = last.view(None).to_json()["ending"]
    assert all(f"{{{seat}}}" in said for seat in last.winners)
    assert said.endswith(("won the game.", "shared the game."))


@pytest.mark.parametrize(
    ("scores", "options", "said"),
    [
        ([0, 9, 0, 9], {}, "B and D reached 10 points and won the game."),
        ([0, 9, 0], {}, "B reached 10 points and won the game."),
        ([0, 9, 8], {}, "B and C reached 10 points together; B had the highest score and won the game."),
        ([0, 8, 8], {}, "B and C reached 10 points together, with equal scores, and shared the game."),
        ([0, 0], {"deals": 1}, "After the one deal, B had the highest score and won the game."),
        ([0, 0, 0], {"deals": 1}, "After the one deal, B and C had equal scores and shared the game."),
    ],
)
def test_euchre(scores, options, said):
    state = dealt("euchre", [""] * len(scores), moves="order", scores=scores, **options)
    assert ending(state, [0, 5, 0, 0][: len(scores)]) == said


def test_seven_deals_thrown_in():
    state = bowers.new("seven-hand", seed=1)
    while not state.over:
        state = state.play("pass")
    assert state.view(0).ending.startswith("After all 7 deals, {0}, {1}, ")


@pytest.mark.parametrize(
    ("preset", "scores", "won", "said"),
    [
        ("classic", [300, 0, 0], [7, 3, 0], "A made the bid, reached 500 points and won the game."),
        (
            "classic",
            [300, 490, 0],
            [7, 3, 0],
            "The bidder counts first: A made the bid, reached 500 points and won the game.",
        ),
        (
            "classic",
            [0, 490, 480],
            [0, 1, 9],
            "B reached 500 points first, with the points for a trick, and won the game.",
        ),
        (
            "modern",
            [-300, 0, -300, 0],
            [0, 10, 0, 0],
            "A and C fell to minus 500 and went out the back door; B and D won the game.",
        ),
        (
            "modern",
            [-300, 0, 0],
            [0, 4, 6],
            "A fell to minus 500 and went out the back door; C had the highest score and won the game.",
        ),
    ],
)
def test_five_hundred(preset, scores, won, said):
    moves = "bid 7H" + ", pass" * (len(scores) - 1)
    assert (
        ending(dealt("five-hundred", [""] * len(scores), moves=moves, scores=scores, preset=preset), won)
        == said
    )


def test_the_king_at_ecarte():
    turned = dealt("ecarte", ["", ""], "KH", scores=[0, 4]).view(0).ending
    held = dealt("ecarte", ["AH", ""], "QH", "stand", scores=[4, 0], ace_high=True).view(0).ending
    assert turned == "{1} turned up the king of trumps, reached 5 points by marking it, and won the game."
    assert held == "{0} held the ace of trumps, reached 5 points by marking it, and won the game."


def summary(state, won):
    return scored(state, won).summary.format(*"ABCDEFG")


def test_a_side_that_has_the_points_and_has_not_won_is_told_why():
    bid = "bid 7H, pass, pass, pass"
    state = dealt("five-hundred", [""] * 4, moves=bid, scores=[0, 540, 0, 540], preset="modern")
    assert summary(state, [7, 3, 0, 0]).endswith("must be won by making a bid, so 570 did not win it.")
    state = dealt("five-hundred", [""] * 4, moves=bid, scores=[320, 540, 320, 540], preset="modern")
    assert summary(state, [7, 3, 0, 0]).endswith(": made.")
    assert ending(state, [7, 3, 0, 0]).startswith("Only a bid can win: A and C made the bid")
    state = dealt("euchre", [""] * 4, moves="order", scores=[9] * 4, win_by_two=True)
    assert summary(state, [3, 2, 0, 0]).endswith("must be won by two clear points, so 10 did not win it.")
