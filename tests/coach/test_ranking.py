"""The order, the words and the figures agree, and the figures are honest."""

import re
from collections import Counter
from functools import reduce
from itertools import pairwise
from random import Random
from statistics import fmean, variance

import pytest

import bowers
from bowers import State
from bowers.bots.estimate import Breach, Estimate
from bowers.bots.expert import Expert
from bowers.bots.instinct import Instinct
from bowers.bots.instinct.certainties import ends_after
from bowers.bots.planning import takes_several_moves
from bowers.coach.advice import at_a_glance, explained
from bowers.coach.grading import grade_of
from bowers.coach.position import position
from bowers.coach.ranking import Verdict, is_barred, ranked
from tests.support import dealt

TABLES = [
    ("euchre", 4, "modern", {"defend_alone": True}),
    ("euchre", 3, None, {}),
    ("call-ace", None, None, {}),
    ("seven-hand", None, None, {}),
    ("bid-euchre", 4, "double", {}),
    ("five-hundred", 4, "modern", {}),
    ("five-hundred", 3, "classic", {}),
    ("five-hundred", 5, "modern", {}),
    ("ecarte", None, None, {}),
]


def decisions(game, players, preset, options, deals):
    """Mostly by the book, so that the deals are like real ones."""
    state, rng, book = bowers.new(game, players, preset, 4, **options), Random(4), bowers.bot("book", 0)
    while not state.over and state.deal <= deals:
        view = state.view(state.turn)
        if len(view.legal) > 1:
            yield view
        state = state.play(rng.choice(view.legal[:6]) if rng.random() < 0.15 else book.choose(view))


def gap_shown(advice):
    found = re.search(r"is ([\d.]+)%?(?: \(±[\d.]+\))?(?: of a win)? (behind|ahead)", advice.reason)
    assert found or "level with the first choice" in advice.reason, advice.reason
    return float(found[1]) * (1 if found[2] == "behind" else -1) if found else 0.0


def assert_agreement(view, advice):
    best, *rest = advice
    assert sorted(each.move for each in advice) == sorted(view.legal)
    assert [each.verdict is Verdict.RECOMMENDED for each in advice] == [True] + [False] * len(rest)
    assert not any(is_barred(each.estimate) for each in [each for each in advice if each.listed][:3])
    choices = [tuple(sorted(each.plan)) for each in advice if each.listed]
    assert len(set(choices)) == len(choices)
    kept = [each for each in rest if each.verdict not in (Verdict.UNCONVENTIONAL, Verdict.UNTRIED)]
    for above, below in pairwise(each for each in kept if sorted(each.plan) != sorted(best.plan)):
        assert gap_shown(above) <= gap_shown(below)
        assert above.verdict.is_good or not below.verdict.is_good
    for each in kept:
        grade = grade_of(view, each, best)
        assert each.verdict.is_good or gap_shown(each) >= 0
        assert (grade == "best") == (each.standing == "Just as good")
        assert (grade not in ("best", "sound")) == (
            each.standing == "Worse"
        ) or each.verdict is Verdict.OVERRULED
        if each.points - best.points > 0.02 * view.table.usual_points and gap_shown(each) >= 0:
            assert "Allowing for the score" in each.reason
    for each in advice:
        if each.errors.get("points"):
            assert re.search(r"\(±[\d.]+\) (points on average|of the time)", each.reason)


@pytest.mark.compiles
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_order_the_words_and_the_figures_agree(table):
    seen = Counter()
    for number, view in enumerate(decisions(*table, deals=2)):
        if view.kind != "play" or number % 4 == 0:
            for advice in (bowers.advise(view, samples=100), at_a_glance(view)):
                assert_agreement(view, advice)
                seen.update(each.verdict for each in advice)
    assert {Verdict.AS_GOOD, Verdict.WORSE} < set(seen)


@pytest.mark.compiles
def test_they_agree_in_eureka():
    views = list(decisions("eureka", 2, None, {"sentence": "A stitch in time"}, deals=1))
    for view in views[:24:2]:
        assert_agreement(view, bowers.advise(view, samples=100))
    assert len(views) > 10


OVER_SIX_HEARTS = {"preset": "modern", "players": 4, "seat": "second", "moves": "bid 6H"}


def made_up(view, *figures):
    """For each: a move, its value, its points and the convention that it breaks."""
    return [
        Estimate(
            view.read(move), value, 5, 4 * bool(n), points, 0.5, 5, chances, breach, errors={"points": 5}
        )
        for n, (move, value, points, breach) in enumerate(figures)
        for chances in [
            {"make": 0.3, "euchred": 0.3, "euchre": 0.2, "concede": 0.2, "game": 0.5 + value / 1000}
        ]
    ]


def test_a_barred_call_comes_last_whatever_it_scores_and_the_convention_is_said_to_decide():
    view = position("500", "AS KS QS 8S 7S AD 5D 6C 7C 8H", **OVER_SIX_HEARTS)
    figures = [("pass", -87, -87, None), ("bid 8D", 73, 73, Breach.FALSE_SUIT), ("bid 7S", -120, -120, None)]
    passing, seven, eight = explained(view, ranked(view, made_up(view, *figures)))
    assert [each.standing for each in (passing, seven, eight)] == [
        "Recommended",
        "Worse",
        "Against a convention",
    ]
    assert eight.reason.endswith("That is 160 (±4) ahead, but the convention decides.")
    assert (eight.listed, eight.too_close_to_call, passing.loss) == (False, False, 0)
    assert [grade_of(view, each, passing) for each in (passing, seven, eight)] == [
        "best",
        "inaccuracy",
        "inaccuracy",
    ]


def test_the_figures_overrule_the_bots_own_choice():
    view = position("500", "AS KS QS 8S 7S AD 5D 6C 7C 8H", **OVER_SIX_HEARTS)
    for lead, first in ((3, "pass"), (60, "bid 7S")):
        figures = [("pass", -87, -87, None), ("bid 7S", lead - 87, lead - 87, None)]
        assert ranked(view, made_up(view, *figures))[0].move == first


def test_where_the_score_overrules_the_points_the_deciding_figure_is_shown():
    view = position("500", "AS KS QS 8S 7S AD 5D 6C 7C 8H", **OVER_SIX_HEARTS)
    _, passing = explained(view, made_up(view, ("bid 7S", -50, -90, None), ("pass", -100, -60, None)))
    assert passing.verdict is Verdict.OVERRULED
    assert passing.reason.endswith(
        "40.0% of the time, against 45.0%. Allowing for the score, that is 50 (±4) behind."
    )


@pytest.mark.parametrize(("gain", "said"), [(30, "scores more points"), (8, "may score more points")])
def test_a_gain_in_points_within_its_error_is_not_told_as_a_fact(gain, said):
    view = position("500", "AS KS QS 8S 7S AD 5D 6C 7C 8H", **OVER_SIX_HEARTS)
    _, passing = explained(view, made_up(view, ("bid 7S", -50, -90, None), ("pass", -100, gain - 90, None)))
    assert said in passing.why


def test_the_score_overrules_only_a_move_that_is_clearly_behind():
    view = position("500", "AS KS QS 8S 7S AD 5D 6C 7C 8H", **OVER_SIX_HEARTS)
    figures = ("bid 7S", -50, -90, None), ("pass", -100, -120, None), ("bid 8S", -110, -60, None)
    *sure, rough = made_up(view, *figures)
    eight = explained(view, [*sure, rough._replace(loss_error=40)])[2]
    assert eight.standing == "Probably worse"
    assert eight.reason.endswith("Allowing for the score, that is 60 (±40) behind.")


@pytest.mark.parametrize("bot", [Instinct(0), pytest.param(Expert(0), marks=pytest.mark.compiles)])
def test_each_convention_is_named(bot):
    def broken(view):
        return {each.move: each.breach for each in bot.assess(view)}

    five_hundred = {"preset": "modern", "players": 4}
    opening = broken(position("500", "AS KS QS JS 7S AD 5D 6C 7C 8H", **five_hundred))
    named = [opening[call] for call in ("bid 6S", "bid 7H", "bid 6NT", "bid open misere", "pass")]
    assert named == [None, Breach.FALSE_SUIT, Breach.FALSE_JOKER, Breach.UNLIKELY, None]
    assert (
        broken(position("500", "JK KS QS JS 7S AD 5D 6C 7C 8H", **five_hundred))["bid 6S"]
        is Breach.JOKER_UNSHOWN
    )
    answering = position(
        "500", "AS KS QS 8S 7S AD 5D 6C 7C 8H", seat="third", moves="bid 6H, pass", **five_hundred
    )
    assert broken(answering)["bid 7H"] is Breach.FALSE_SUPPORT
    at_eight = position("euchre", "JH JD AH KH AS", turn_up="9H", score="8-3", preset="modern")
    assert broken(at_eight) == {"order": None, "pass": None, "order alone": Breach.NEEDLESS_LONER}


def test_a_side_that_has_its_tricks_is_not_told_that_it_may_be_euchred():
    hands = ["JH JD AH 9S TC", "9D TD QD KD AD", "TS JS QS 9C JC", "KS AS QC KC AC"]
    moves = "order, discard 9H, JH, 9D, TS, QC, JD, TD, JS, KC, AH, QD, 9C, KS"
    for each in at_a_glance(dealt("euchre", hands, "9H", moves).view(0)):
        assert each.reason.startswith("Makes three tricks 100% of the time; euchred 0%:")
        assert 1 <= each.points <= 2


def test_a_deal_that_is_settled_has_exact_figures():
    hands = ["JH JD AH 9S TC", "9D TD QD KD AS", "TS JS QS 9C JC", "KS AD QC KC AC"]
    moves = "order, discard 9H, JH, 9D, TS, QC, JD, TD, JS, KC, AH, QD, 9C, AD, TC, KD, JC, AC"
    view = dealt("euchre", hands, "9H", moves).view(3)
    (only,) = at_a_glance(view)
    assert (only.reason, only.error) == ("Euchres them 0% of the time: -1 point.", 0)


def test_a_misere_is_worth_no_more_and_no_less_than_its_value():
    for seed in range(6):
        state = bowers.new("five-hundred", 4, "modern", seed).play("bid 7S").play("bid misere")
        book = bowers.bot("book", 0)
        while state.view(None).table.maker is None:
            state = state.play("pass")
        while state.deal == 1 and not state.over:
            view = state.view(state.turn)
            for each in Instinct(0).assess(view):
                sign = 1 if view.sides[view.seat] == "maker" else -1
                assert each.points == pytest.approx(sign * 250 * (2 * each.made - 1))
            state = state.play(book.choose(view))


@pytest.mark.compiles
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_what_instinct_takes_to_be_certain_is_so_in_every_deal_that_expert_samples(table):
    checked = 0
    for view in decisions(*table, deals=5 if table[0] in ("ecarte", "call-ace") else 2):
        world = view.sample(0)
        for each in Expert(0).assess(view, 20):
            ends = ends_after(view, world, each.move)
            assert ends == ends_after(view, view.sample(1), each.move)
            if ends and ends.stands:
                checked += 1
                assert ends.points.least - 1e-6 <= each.points <= ends.points.most + 1e-6, (view, each)
                assert (ends.made and ends.failed) or each.made == bool(ends.made), (view, each)
    assert checked > 20


@pytest.mark.compiles
def test_the_error_of_a_move_that_is_soon_given_up_is_honest_too():
    view = position(
        "euchre", "9D JD QS KC TD", turn_up="AC", seat="dealer", moves="pass," * 7, preset="modern"
    )
    answers = [{each.move: each for each in Expert(seed).assess(view, 1000)} for seed in range(40)]
    for move in view.legal:
        spread = variance(each[move].points for each in answers)
        stated = fmean(each[move].errors["points"] ** 2 for each in answers)
        assert 0.5**2 * stated <= spread <= 1.5**2 * stated, move


@pytest.mark.compiles
@pytest.mark.parametrize("table", TABLES[3:], ids=str)
def test_the_alternatives_to_a_discard_are_whole_discards(table):
    for view in filter(takes_several_moves, decisions(*table, deals=3)):
        for each in (*bowers.advise(view, samples=50), *at_a_glance(view)):
            before_the_last = reduce(State.play, each.plan[:-1], view.sample(0))
            assert each.plan[0] == each.move
            assert each.plan[-1] in before_the_last.legal
            assert each.plan[-1] == "draw" or not takes_several_moves(before_the_last.view(view.seat))


@pytest.mark.compiles
def test_a_whole_discard_is_worth_what_its_last_card_is_worth_after_the_others():
    state = dealt("five-hundred", ["JK JH JD AH TH 9H AS 7S 8C 9C", "", ""], "7D QH KC", "bid 9H, pass, pass")
    choices = {
        frozenset(each.plan): each for each in Expert(0).whole_choices(state.view(0), 2000, every=True)
    }
    assert len(choices) == 286
    for last in Expert(0).assess(state.play("discard 7D").play("discard 7S").view(0)):
        whole = choices[frozenset(("discard 7D", "discard 7S", last.move))]
        assert abs(whole.points - last.points) <= 4 * (whole.errors["points"] + last.errors["points"]) + 1
