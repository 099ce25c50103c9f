import json

import pytest

import bowers
from bowers.coach.grading import GRADES
from bowers.coach.puzzles import from_mistake
from bowers.records import save
from tests.support import dealt, egn_sample, finish_deal, finish_game, play


def graded(state, **keywords):
    return {each.number: each for each in bowers.review(state, **keywords).decisions}


def test_passing_with_both_bowers_and_the_ace_is_flagged():
    state = dealt("euchre", ["", "", "", "JH JD AH 9S TC"], "9H", "pass," * 4)
    decision = graded(state)[3]
    assert (decision.grade, decision.seat, decision.best.move.verb) == ("blunder", 3, "order")


TRUMPING = "pass, pass, pass, order, discard 9C, 9S, AS, TS, JH"


def test_trumping_partners_winning_ace_for_nothing_is_flagged():
    state = dealt(
        "euchre", ["9S JD AH KC QC", "AS KS TC JC TD", "TS KH AC AD QD", "JH QH KD 9D 9C"], "9H", TRUMPING
    )
    decision = graded(state)[8]
    assert decision.grade in ("mistake", "blunder")
    assert decision.best.move in ("9D", "KD")
    assert decision.open_hand["JH"] <= decision.open_hand[decision.best.move]


def test_a_move_is_graded_though_the_solver_gives_up(monkeypatch):
    monkeypatch.setattr("bowers.coach.grading._MOST_NODES", 0)
    state = dealt(
        "euchre", ["9S JD AH KC QC", "AS KS TC JC TD", "TS KH AC AD QD", "JH QH KD 9D 9C"], "9H", TRUMPING
    )
    decision = graded(state)[8]
    assert decision.flagged
    assert decision.open_hand is None


@pytest.mark.compiles
def test_with_two_packs_an_ace_thrown_under_its_twin_is_flagged_and_comes_back_as_a_puzzle():
    hands = ["AS KH KH QH QH JH JH TH", "AS 9S AH AD AC KC QC KD", "", "", "", ""]
    state = dealt("bid-euchre", hands, "", f"bid 4NT{', pass' * 5}, AS, AS", preset="double")
    decision = graded(state)[7]
    assert (decision.flagged, decision.best.move, decision.theme) == (True, "9S", "equal cards")
    assert from_mistake(state, decision).answers == ("9S",)


@pytest.mark.compiles
def test_with_five_a_grade_does_not_depend_on_who_holds_the_called_card():
    def bidders_decisions(second, third):
        hands = ["JH KH QH 8H 5H 9S 8S AC KC 2D", second, third, "", ""]
        moves = f"bid 8H{', pass' * 4}, discard 7D, discard 8D, discard 9D, call AS, 8S"
        review = bowers.review(dealt("five-hundred", hands, "7D 8D 9D", moves), samples=50)
        return [each._replace(open_hand=None) for each in review.decisions if each.seat == 0]

    first = bidders_decisions("AS", "KS")
    assert [each.move for each in first[-2:]] == ["call AS", "8S"]
    assert first == bidders_decisions("KS", "AS")


def test_changing_cards_he_could_not_see_does_not_change_his_grade():
    mine = "JH QH KD 9D 9C"
    one = dealt("euchre", ["9S JD AH KC QC", "AS KS TC JC TD", "TS KH AC AD QD", mine], "9H", TRUMPING)
    other = dealt("euchre", ["9S QS JS TC TD", "AS JD AH KH AD", "TS KS JC QC QD", mine], "9H", TRUMPING)
    first, second = (
        [d for d in bowers.review(s, samples=300).decisions if d.seat == 3] for s in (one, other)
    )
    assert [d._replace(open_hand=None) for d in first] == [d._replace(open_hand=None) for d in second]
    assert first[-1].open_hand != second[-1].open_hand


def test_a_sound_order_that_meets_a_bad_break_is_bad_luck_and_no_mistake():
    hands = ["JD AH KH QH AC", "AS TS JS KC TD", "QS KS QD KD AD", "JH TH 9S 9D 9C"]
    state = dealt("euchre", hands, "9H", "pass, pass, pass, order", deals=1)
    state = finish_game(state, bowers.bot("book", 1))
    review = bowers.review(state)
    assert state.scores == (2, 0, 2, 0)
    assert next(d for d in review.decisions if d.move == "order").grade in ("best", "sound")
    (fortune,) = review.fortunes
    assert fortune.points == (2, -2)
    assert fortune.luck[1] < -1.5
    assert [s + luck for s, luck in zip(fortune.skill, fortune.luck, strict=True)] == pytest.approx(
        fortune.points
    )


def test_nothing_within_the_error_is_flagged_and_the_costliest_come_first():
    state = finish_deal(finish_deal(finish_deal(bowers.new("euchre", seed=3))))
    told = []
    review = bowers.review(state, samples=100, progress=lambda *step: told.append(step))
    flagged = [d for d in review.decisions if d.grade in GRADES]
    assert len(flagged) > 3
    assert all(d.chosen.loss > 3 * d.chosen.loss_error for d in flagged)
    assert [d.loss for d in review.costliest()] == sorted((d.loss for d in flagged), reverse=True)[:3]
    assert told == [(n + 1, len(review.decisions)) for n in range(len(review.decisions))]
    assert review == bowers.review(state, samples=100, workers=1)


def test_a_forced_move_is_no_decision():
    state = finish_deal(bowers.new("euchre", seed=3, deals=1))
    real = [n for n, position in enumerate(state.positions()) if len(position.legal) > 1]
    assert list(graded(state, samples=50)) == real != list(range(len(state.moves)))


def test_what_an_imported_file_does_not_say_is_not_graded():
    state = bowers.load(egn_sample("two-deals"))
    decisions = bowers.review(state, samples=100).decisions
    unknown = [(d.deal, d.seat, d.move.verb) for d in decisions if d.grade == "unknown"]
    # The hand that sat out the first deal was never seen, nor was the dealer's discard in the second.
    assert unknown == [(1, 0, "pass"), (2, 1, "discard")]
    assert all(not d.advice for d in decisions if d.grade == "unknown")


@pytest.mark.parametrize("game", ["seven-hand", "call-ace", "five-hundred", "ecarte", "eureka"])
def test_the_other_games_can_be_reviewed(game):
    options = {"sentence": "Lion coffee", "players": 2} if game == "eureka" else {"deals": 1}
    state = finish_game(bowers.new(game, seed=2, **options), bowers.bot("book", 1))
    report = json.loads(json.dumps(bowers.review(state, samples=50).to_json(), allow_nan=False))
    assert len(report["graph"]) == 1
    assert sum(report["graph"][0]["points"]) == pytest.approx(0, abs=0.01)
    assert {d["grade"] for d in report["decisions"]} <= {"best", "sound", *GRADES}


def test_the_command_never_shows_the_deal_still_in_play_in_a_saved_game(run, tmp_path):
    state = play(finish_deal(dealt("euchre", ["", "", "", "JH JD AH 9S TC"], "9H", "pass," * 4)), "pass")
    company = {"terminal": {"seats": ["person", "book", "book", "book"]}}
    save(state.replace(names=["[red]x", "b", "c", "d"], notes=company), tmp_path / "game.toml")
    report = json.loads(run("review", "game.toml", "--json", "--samples", 50).stdout)
    assert {d["deal"] for d in report["decisions"]} == {1}
    assert "are 1 to 1" in run("review", "game.toml", "--deal", 2).stderr
    told = run("review", "game.toml", "--samples", 200, "--ascii").stdout
    assert told.isascii()
    assert all(words in told for words in ("[red]x", "luck", "Deal 1, d: pass  blunder", "Held JH JD AH"))
