import datetime
import json
import re
from collections import Counter
from functools import reduce
from random import Random
from zoneinfo import ZoneInfo

import pytest

import bowers
from bowers.bots.estimate import Estimate
from bowers.bots.planning import takes_several_moves
from bowers.coach.grading import grade, moments
from bowers.coach.puzzles import THEMES, Puzzle, confirms, daily, find, from_mistake, stock
from bowers.coach.puzzles.puzzle import make
from bowers.coach.puzzles.suits import identity
from bowers.core.cards import SUIT_NAMES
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
    def named(hands, turned, **more):
        return posed(dealt("euchre", hands, turned, **more), "order", "pass").id

    one = named(["JH AH 9H AS TC", "", "", ""], "KH")
    assert one == named(["JH AH 9H AC TS", "", "", ""], "KH")
    assert one == named(["JC AC 9C AD TH", "JS KS QS", "", ""], "KC")
    assert one == named(["", "", "JH AH 9H AS TC", ""], "KH", dealer=1)
    assert one != named(["JH AH 9H AD TC", "", "", ""], "KH"), "the next suit is not like the others"
    assert one != named(["JH AH 9H AS TC", "", "", ""], "KH", scores=[9, 0, 9, 0])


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
    told = {**puzzle.reasons, puzzle.answers[0]: puzzle.why, puzzle.tempting: puzzle.fault}
    for name, (pattern, holds) in CLAIMS.items():
        for found in pattern.finditer(" ".join(told.values()).lower()):
            assert holds(Truth(puzzle.state), *found.groups()), (name, puzzle)


@pytest.mark.parametrize("game", CARD_GAMES)
def test_the_stock_can_be_played_and_says_what_is_true_in_any_suits(game):
    puzzles = stock(game)
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles)
    assert len({puzzle.theme for puzzle in puzzles}) >= (10 if game in ("euchre", "five-hundred") else 5)
    for puzzle in puzzles:
        assert puzzle.can_be_judged
        assert all(puzzle.read(each) == each for each in (*puzzle.answers, puzzle.tempting))
        assert puzzle.tempting not in puzzle.answers
        assert puzzle.theme in THEMES
        assert not re.search(r"\d", puzzle.why)
        assert_true_of_the_cards(puzzle)
    for puzzle in Random(0).sample(puzzles, min(12, len(puzzles))):
        changed = Puzzle.from_json(json.loads(json.dumps(puzzle.resuited(1).to_json())))
        assert_true_of_the_cards(changed)
        assert identity(changed.state, (*changed.answers, changed.tempting)) == puzzle.id
        for move in () if takes_several_moves(changed.view) else changed.view.legal:
            assert re.fullmatch(r"[A-Z][^\d]+\.", changed.reason_for(move))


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


def test_each_answer_has_a_reason_that_is_true_of_the_cards_it_leaves():
    state = dealt("euchre", ["", "", "", "JH AH 9D 9C TC"], "9H", "pass, pass, pass, order")
    view = state.view(3)
    order = [
        view.read(move)
        for move in ("discard 9D", "discard 9C", "discard TC", "discard 9H", "discard AH", "discard JH")
    ]
    estimates = [Estimate(move, -(n > 2), 0, 0, -(n > 2), 0.5) for n, move in enumerate(order)]
    puzzle = make(state, estimates, order[:2], order[3], 1500)
    assert puzzle.answers == tuple(order[:3])
    for each in (puzzle, puzzle.resuited(0)):
        (void, *others), short = each.answers, SUIT_NAMES[each.answers[0].card[1]]
        assert not any(f"no {short}" in each.reason_for(move) for move in others)
        assert all(
            "trump" in each.reason_for(move) or "winner" in each.reason_for(move)
            for move in set(each.view.legal) - {void, *others}
        )


WIDOW = ["JK JH JD AH KH QH AS 7D 8C 9H", "", ""], "7S TH AC"


@pytest.mark.compiles
def test_a_fault_in_the_middle_of_a_discard_is_asked_from_its_start_and_judged_whole():
    moves = "bid 10H, pass, pass, discard 7D, discard JH, discard 8C"
    state = dealt("five-hundred", *WIDOW, moves)
    decision = next(each for each in bowers.review(state, samples=200).decisions if each.move == "discard JH")
    puzzle = from_mistake(state, decision)
    assert (len(puzzle.view.hand), puzzle.tempting) == (13, "discard 7D 8C JH")
    assert puzzle.solved_by("discard 8C 7S 7D")
    assert puzzle.solved_by(["discard 7s", "discard 7d", "discard 8c"])
    assert not puzzle.solved_by("discard JH JD 7D")
    assert "trump" in puzzle.reason_for("discard JH JD 7D")
    for unfinished in ("discard 7D", "discard 7D 7D 7S", "discard 7D 7S 8C 9H"):
        with pytest.raises(bowers.IllegalMove):
            puzzle.solved_by(unfinished)
    changed = Puzzle.from_json(puzzle.resuited(0).to_json())
    assert changed.solved_by("discard 8S 7C 7D")
    assert (
        reduce(bowers.State.play, changed.moves_of(changed.answers[0]), changed.state).view(0).kind == "play"
    )
    assert from_mistake(state, decision, may_search=False) is None


@pytest.mark.compiles
def test_a_poor_discard_is_no_answer_for_having_been_measured_roughly():
    moves = "bid 7H, pass, pass, pass, discard JH, discard JD, discard QH"
    state = dealt(
        "five-hundred", ["JH JD QH 9H 6H AS 7S KC 6C 5D", "", "", ""], "8D 4H 8S", moves, preset="modern"
    )
    puzzle = from_mistake(state, grade(next(each for each in moments(state) if each.move == "discard JD")))
    assert puzzle.solved_by("discard 5D 8D 7S")
    assert not any(card in answer.words for answer in puzzle.answers for card in ("AS", "QH", "9H", "6H"))


@pytest.mark.compiles
def test_a_fault_in_an_exchange_is_asked_from_its_start():
    moves = "propose, accept, discard 7C, discard KH, draw"
    state = dealt("ecarte", ["KH QH 7S 8D 7C", ""], "9H", moves)
    decision = next(each for each in bowers.review(state, samples=400).decisions if each.move == "discard KH")
    puzzle = from_mistake(state, decision)
    assert (len(puzzle.view.hand), puzzle.tempting) == (5, "discard 7C KH")
    assert puzzle.moves_of(puzzle.answers[0]) == ("discard 7C", "discard 7S", "discard 8D", "draw")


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
