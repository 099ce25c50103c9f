"""The chance of the game at every score, against published figures and a chain worked by hand."""

from statistics import fmean, stdev

import numpy as np
import pytest

import bowers
from bowers.study import chances
from bowers.study.scores import _Race
from bowers.study.venue import Venue

BENJAMIN = {(5, 5): 0.51, (8, 8): 0.54, (9, 9): 0.65, (9, 8): 0.72, (6, 9): 0.18, (2, 8): 0.08}


@pytest.fixture(scope="module")
def euchre():
    return chances("euchre", precision=0.008)


def test_they_are_near_the_published_figures(euchre):
    assert {score: euchre.at(*score).chance for score in BENJAMIN} == pytest.approx(BENJAMIN, abs=0.05)
    assert len(euchre.scores) == 100
    assert max(each.error for each in euchre.scores) < 0.01


def test_a_point_never_hurts(euchre):
    for each in euchre.scores:
        if each.dealer:
            before = euchre.at(each.dealer - 1, each.other)
            assert each.chance > before.chance - 3 * before.error


def test_two_are_given_away_only_with_a_lead_and_never_to_lose_the_game(euchre):
    donating = {(each["dealer"], each["other"]) for each in euchre.to_json()["scores"] if each["donate"]}
    assert {(6, 9), (7, 9)} <= donating
    assert all(dealer < 8 and dealer < other for dealer, other in donating)
    row = next(line for line in str(euchre).splitlines() if line.startswith("6 "))
    assert row.endswith(f"{100 * euchre.at(6, 9).chance:.0f}*")


def test_a_chain_that_can_be_solved_by_hand():
    """At 0-0 in a game of one, the dealer wins a half, loses a quarter, and else passes the deal."""
    race = _Race(Venue("euchre", None, None, (("target", 1),)).rules)
    found, _, _ = race.solve(np.array([[0, 25, 25, 0, 50]]))
    assert found == pytest.approx([0.6])  # p = 1/2 + (1 - p) / 4


def test_under_many_seeds_they_spread_as_their_errors_say():
    runs = [chances("euchre", options={"target": 3}, precision=0.05, seed=seed) for seed in range(20)]
    ratios = []
    for cells in zip(*(run.scores for run in runs), strict=True):
        ratios.append(stdev(cell.chance for cell in cells) / fmean(cell.error for cell in cells))
        if cells[0].dealer == 0:
            gains = [cell.donations[0] for cell in cells]
            assert 0.55 < stdev(each.gain for each in gains) / fmean(each.error for each in gains) < 1.45
    assert 0.75 < fmean(ratios) < 1.25


def test_a_game_to_be_won_by_two_has_scores_past_its_target():
    found = chances("euchre", options={"target": 2, "win_by_two": True}, precision=0.02)
    assert found.at(2, 1).chance > found.at(1, 1).chance > found.at(1, 2).chance
    with pytest.raises(bowers.BadOptions, match="3-1 is not among"):
        found.at(3, 1)


def test_an_auction_s_are_estimates_and_say_so():
    found = chances("five-hundred", preset="modern")
    assert found.at(400, 0).chance > found.at(0, 0).chance > found.at(0, 400).chance
    assert (found.deals, found.at(0, 0).error) == (0, None)
    assert "estimates" in str(found)


def test_the_seed_alone_decides_them():
    one, two = (chances("ecarte", precision=0.05, workers=workers) for workers in (1, 2))
    assert one == two
    assert not any(each.donations for each in one.scores)


@pytest.mark.parametrize(
    ("game", "asked", "cause"),
    [
        ("eureka", {}, "no hidden hands"),
        ("euchre", {"options": {"deals": 8, "target": 0}}, "not a race"),
        ("euchre", {"precision": 0}, "precision must be"),
    ],
)
def test_what_has_no_chances_is_refused(game, asked, cause):
    with pytest.raises(bowers.BadOptions, match=cause):
        chances(game, **asked)
