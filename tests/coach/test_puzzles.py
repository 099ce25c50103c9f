import datetime
import json
import re
from collections import Counter
from random import Random
from zoneinfo import ZoneInfo

import pytest

import bowers
from bowers.bots.estimate import Estimate
from bowers.coach.puzzles import THEMES, Puzzle, confirms, daily, find, from_mistake, stock
from bowers.coach.puzzles.puzzle import make
from tests.coach.claims import CLAIMS, Truth
from tests.support import CARD_GAMES, dealt, finish_deal


def posed(state, right, wrong):
    """The puzzle, if the sampled deals favour one move and all the others do equally badly."""
    view = state.view(state.turn)
    right, wrong = view.read(right), view.read(wrong)
    moves = sorted(view.legal, key=lambda move: move != right)
    worth = view.table.usual_points / 4
    estimates = [
        Estimate(move, worth * (move == right), 0, 0, worth * (move == right), 0.5) for move in moves
    ]
    return make(state, estimates, [right], wrong, 1500)


def test_if_the_king_is_right_so_is_the_queen_beside_it():
    state = dealt("euchre", ["KS QS TS 9D 9C", "", "", ""], "9H", "pass, order, discard 9H")
    puzzle = posed(state, "KS", "9D")
    assert puzzle.answers == ("KS", "QS")
    assert puzzle.solved_by("queen of spades")
    assert not puzzle.solved_by("TS")
    assert posed(state, "KS", "QS") is None
    with pytest.raises(bowers.IllegalMove):
        puzzle.solved_by("AH")


def test_a_position_is_one_puzzle_whatever_its_suits_its_seat_and_the_unseen_cards():
    def identity(hands, turned, **more):
        return posed(dealt("euchre", hands, turned, **more), "order", "pass").id

    one = identity(["JH AH 9H AS TC", "", "", ""], "KH")
    assert one == identity(["JH AH 9H AC TS", "", "", ""], "KH")
    assert one == identity(["JC AC 9C AD TH", "JS KS QS", "", ""], "KC")
    assert one == identity(["", "", "JH AH 9H AS TC", ""], "KH", dealer=1)
    assert one != identity(["JH AH 9H AD TC", "", "", ""], "KH"), "the next suit is not like the others"
    assert one != identity(["JH AH 9H AS TC", "", "", ""], "KH", scores=[9, 0, 9, 0])


def test_at_five_hundred_a_bid_keeps_its_value_when_the_suits_change():
    state = dealt("five-hundred", ["", "JK JH JD AH KH 9H AS 7S 8C 9C", ""], moves="pass")
    changed = posed(state, "bid 8H", "pass").resuited(0)
    assert changed.answers == ("bid 8H",)
    assert {"AC", "7C", "8S", "9S", "AH"} < set(changed.view.hand)
    both_colours = posed(dealt("five-hundred", ["", "JK JH JD AH KH", ""], moves="bid 6S"), "bid 8H", "pass")
    assert both_colours.resuited(0) == both_colours


def test_the_long_ranks_and_the_called_card_change_suit_with_the_rest():
    six = dealt("five-hundred", ["JK JH RH WH EH AS WS ES 2S 2C", *[""] * 5])
    assert {"RH", "WH", "EH", "AC", "WC", "EC"} < set(posed(six, "bid 7H", "pass").resuited(0).view.hand)
    hands = ["JK JH JD KH QH 8H 9S 8S AC KC", "", "", "", ""]
    moves = "bid 8H, pass, pass, pass, pass, discard 7D, discard 8D, discard 9D"
    five = posed(dealt("five-hundred", hands, "7D 8D 9D", moves), "call AS", "call KS").resuited(0)
    assert (five.answers, five.tempting) == (("call AC",), "call KC")
    assert "ace of clubs" in five.why


def test_with_two_packs_a_card_is_no_answer_just_for_being_next_to_one():
    hands = ["9S TS 9H 9H TH TH AD AD KD KD AC AC", "", "", ""]
    state = dealt("bid-euchre", hands, "", "bid 7LO, pass, pass, pass", preset="double")
    assert posed(state, "9S", "TS").answers == ("9S",)
    assert posed(state, "9H", "AC").answers == ("9H", "TH")
    assert_true_of_the_cards(posed(state, "9S", "AC").resuited(0))


def test_the_puzzle_of_the_day_goes_by_the_calendar():
    london = ZoneInfo("Europe/London")
    # The clocks went forward on the 29th, so these are only twenty-three hours apart.
    before, after = (datetime.datetime(2026, 3, day, 0, 30, tzinfo=london) for day in (29, 30))
    assert after.timestamp() - before.timestamp() == 23 * 3600
    assert daily("euchre", after) == daily("euchre", datetime.date(2026, 3, 30)) != daily("euchre", before)
    days = [after.date() + datetime.timedelta(n) for n in range(len(stock("call-ace")))]
    assert len({daily("call-ace", day).id for day in days}) == len(days)
    with pytest.raises(bowers.BadOptions, match="no puzzles in Eureka"):
        daily("eureka", after)


def assert_true_of_the_cards(puzzle):
    truth = Truth(puzzle.state)
    for name, (pattern, holds) in CLAIMS.items():
        for found in pattern.finditer(f"{puzzle.why} {puzzle.fault}".lower()):
            assert holds(truth, *found.groups()), (name, puzzle)


@pytest.mark.parametrize("game", CARD_GAMES)
def test_the_stock_can_be_played_and_says_what_is_true_in_any_suits(game):
    puzzles = stock(game)
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles)
    assert len({puzzle.theme for puzzle in puzzles}) >= (10 if game in ("euchre", "five-hundred") else 5)
    for puzzle in puzzles:
        assert {*puzzle.answers, puzzle.tempting} <= set(puzzle.view.legal)
        assert puzzle.tempting not in puzzle.answers
        assert puzzle.theme in THEMES
        assert not re.search(r"\d", puzzle.why)
        assert_true_of_the_cards(puzzle)
    for puzzle in Random(0).sample(puzzles, min(12, len(puzzles))):
        changed = Puzzle.from_json(json.loads(json.dumps(puzzle.resuited(1).to_json())))
        assert_true_of_the_cards(changed)
        assert posed(changed.state, changed.answers[0], changed.tempting).id == puzzle.id


@pytest.mark.compiles
def test_puzzles_are_found_afresh_and_a_longer_look_agrees():
    found = list(find("euchre", 3, seed=7))
    assert found[:1] == list(find("euchre", 1, seed=7)) != list(find("euchre", 1, seed=8))
    assert max(Counter(puzzle.theme for puzzle in found).values()) == 1
    assert all(confirms(puzzle, 6000) for puzzle in found)
    wrong = Puzzle.from_json({**found[0].to_json(), "answers": [found[0].tempting]})
    assert not confirms(wrong, 1000)


@pytest.mark.compiles
def test_a_mistake_comes_back_as_a_puzzle():
    start = dealt("euchre", ["JH JD AH KH AS", "", "", ""], "9H").replace(names=["Me", "B", "C", "D"])
    state = finish_deal(start.play("pass"))
    passed, *rest = bowers.review(state, deals=[1], samples=100).decisions
    puzzle = from_mistake(state, passed)
    assert (puzzle.answers, puzzle.tempting, puzzle.theme) == (("order alone",), "pass", passed.theme)
    assert puzzle.view.hand == start.view(0).hand
    assert "Me" not in puzzle.record
    assert set(puzzle.resuited(0).view.hand) != set(puzzle.view.hand)
    assert from_mistake(state, next(each for each in rest if not each.flagged)) is None


@pytest.mark.parametrize(
    ("game", "count", "reason"),
    [("eureka", 1, "not in Eureka"), ("euchre", 0, "count"), ("chess", 1, "chess")],
)
def test_what_cannot_be_found_is_refused_at_once(game, count, reason):
    with pytest.raises(bowers.BadOptions, match=reason):
        find(game, count)


def test_the_command(run):
    (puzzle,) = json.loads(run("puzzles", "euchre", "--count", 1, "--seed", 7, "--json").stdout)["puzzles"]
    assert set(puzzle["answers"]) < set(bowers.loads(puzzle["record"]).legal)
    assert puzzle["theme"] in THEMES
    assert puzzle["why"].endswith(".")
