"""Pairs and charts, as people come and go."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from bowers.club import commands as c
from bowers.club.evening import CommandRefused
from tests.club.night import Night

REPORTS = Path(__file__).parent / "reports"
EXPECTED = json.loads((REPORTS / "expected.json").read_text(encoding="utf-8"))


def sides(seating):
    return [frozenset(four[side::2]) for four in seating.tables for side in (0, 1)]


def rematches(chart, stands_for=()):
    same = {int(newcomer): leaver for newcomer, leaver in dict(stands_for).items()}
    met = Counter(frozenset(same.get(p, p) for p in four) for seating in chart for four in seating.tables)
    return sum(times - 1 for times in met.values())


@pytest.mark.parametrize("name", [name for name, case in EXPECTED.items() if case["check"] == "club"])
def test_reported_evenings(name):
    case, expected = json.loads((REPORTS / name).read_text(encoding="utf-8")), EXPECTED[name]
    night = Night(case["players"], format=case["format"], rounds=case["rounds"], seed=case["seed"])
    printed = []
    steps = {
        "play": lambda: night.play((10, 6)),
        "call": night.call,
        "print": lambda: printed.extend(night.chart),
        "leave": lambda player: night.do(c.Attend(player, here=False)),
        "return": lambda player: night.do(c.Attend(player, here=True)),
        "arrive": lambda name: night.do(c.Arrive((name,))),
        "exchange": lambda *both: night.do(c.Exchange(len(night.evening.rounds), *both)),
    }
    for step, *arguments in case["steps"]:
        steps[step](*arguments)
    assert len(night.chart) == case["rounds"]
    if "rematches" in expected:
        assert rematches(night.chart, expected.get("stands_for", ())) == expected["rematches"]
    elif "tables_changed" in expected:
        assert (night.chart, expected["tables_changed"]) == (printed, 0)
    else:
        for seating in night.evening.plan:
            assert set(map(frozenset, expected["partners_from_now"])) <= set(sides(seating))


def can_avoid_rematches(pairs, met, rounds):
    """By trying everything. An odd number has a pair 0 to stand for the bye, which nobody meets twice."""

    def fill(waiting, met, left):
        if not waiting:
            return left == 1 or fill(pairs, met, left - 1)
        one, *others = waiting
        fresh = (other for other in others if frozenset((one, other)) not in met)
        return any(fill([p for p in others if p != o], met | {frozenset((one, o))}, left) for o in fresh)

    return fill(pairs, met, rounds)


@pytest.mark.long
def test_a_redraw_makes_no_rematch_that_could_be_avoided():
    rng, avoidable = Random(22), 0
    for _ in range(60):
        size = rng.choice([6, 8])
        rounds = rng.randrange(4, size)
        night = Night(2 * size, format="pairs", rounds=rounds)
        for _ in range(rng.randrange(1, rounds - 1)):
            night.play((10, 6))
        leaving = rng.sample(range(1, size + 1), rng.choice([1, 2]))
        for player in (2 * pair - first for pair in leaving for first in (1, 0)):
            night.do(c.Attend(player, here=False))
        left = [pair for pair in range(1, size + 1) if pair not in leaving]
        played = [four for seating in night.evening.seatings for four in seating.tables]
        met = {frozenset(((four[0] + 1) // 2, (four[1] + 1) // 2)) for four in played}
        if can_avoid_rematches([0] * (len(left) % 2) + left, met, len(night.evening.plan)):
            avoidable += 1
            assert rematches(night.chart) == 0
    assert avoidable > 0


@pytest.mark.parametrize(("size", "played"), [(12, 3), (20, 5), (30, 10)])
def test_two_late_pairs_join_a_full_round_robin_with_no_rematch(size, played):
    night = Night(2 * size, format="pairs", rounds=size - 1)
    for _ in range(played):
        night.play((10, 6))
    night.do(c.Arrive(("A", "B", "C", "D")))
    assert rematches(night.chart) == 0


def test_one_name_without_a_partner_shifts_no_couple():
    night = Night(c.Arrive(tuple("ABCDEFGH"), pairs=((2, 3), (4, 5), (7, 8))), format="pairs")
    assert sorted(night.evening.pairs) == [(1, 6), (2, 3), (4, 5), (7, 8)]
    for pairs in [((1, 1),), ((1, 3),), ((1, 2), (2, 1))]:
        with pytest.raises(CommandRefused, match="nobody is in two pairs"):
            night.do(c.Arrive(("X", "Y"), pairs))


@pytest.mark.parametrize("substitutes_first", [False, True])
def test_substitutes_go_to_those_whose_partners_have_left(substitutes_first):
    night = Night(12, format="pairs")
    night.play((10, 6))
    leaving = [c.Attend(1, here=False), c.Attend(7, here=False)]
    for command in (
        [c.Arrive(("A", "B"), ()), *leaving] if substitutes_first else [*leaving, c.Arrive(("A", "B"))]
    ):
        night.do(command)
    assert {(2, 13), (8, 14)} <= set(night.evening.pairs)


def test_a_substitute_partners_the_one_opposite_the_chair_that_he_takes():
    night = Night(12, format="pairs")
    night.call()
    for command in [c.Attend(1, False), c.Attend(7, False), c.Arrive(("A", "B")), c.Exchange(1, 7, 13)]:
        night.do(command)
    assert {(8, 13), (2, 14)} <= set(night.evening.pairs)


def test_the_organiser_sets_a_pair():
    night = Night(8, format="pairs")
    night.play((10, 6))
    night.do(c.Partner(1, 4))
    night.play((10, 6))
    assert set(sides(night.evening.seatings[1])) == set(map(frozenset, [(1, 4), (2, 3), (5, 6), (7, 8)]))
    with pytest.raises(CommandRefused, match="change every round"):
        Night(8).do(c.Partner(1, 4))


@pytest.mark.parametrize("format", ["mixed", "pairs"])
def test_a_substitute_takes_over_the_leavers_tally_card(format):
    night = Night(16, format=format)
    night.play((10, 6))
    printed = night.evening.plan
    night.do(c.Attend(3, here=False))
    night.do(c.Arrive(("Sub",)))
    theirs = [seating.exchanged(3, 17) for seating in printed]
    assert list(map(sides, night.evening.plan)) == list(map(sides, theirs))


@pytest.mark.parametrize("format", ["mixed", "pairs", "progressive"])
def test_the_chart_comes_back_after_a_round_is_taken_back_too(format):
    night = Night(14, format=format, seed=3)
    printed = night.chart
    for command in [c.CallRound(1), c.Attend(3, False), c.Attend(9, False), c.Recall(1)]:
        night.do(command)
    assert 3 not in night.chart[0].present
    for player in (3, 9):
        night.do(c.Attend(player, True))
    assert night.chart == printed
