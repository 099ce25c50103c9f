"""Many bots, partnerships of different bots, and their ratings."""

from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import bowers
from bowers.arena.entrants import entrants_of, members, seated
from bowers.arena.match import Match, Trial, TrialResult
from bowers.arena.stats import report
from bowers.games import GAMES

EUCHRE = GAMES["euchre"], GAMES["euchre"].configure(4, None, {})


def match_of(*entrants, mixed=False):
    return Match("euchre", EUCHRE[1], entrants_of(*EUCHRE, list(map(members, entrants)), mixed), 1)


def invented(match, deals, value, kind="deal"):
    trials = (Trial(kind, number, pairing) for number in range(deals) for pairing in match.pairings)
    return {trial: TrialResult(Fraction(value(trial))) for trial in trials}


def by_name(rows, key="rating"):
    return {row["bot"]: row[key] for row in rows}


def test_a_pairing_in_a_field_plays_what_its_two_would_play_alone():
    field, two = match_of("bold-book", "book", "random"), match_of("book", "random")
    for number in range(1, 6):
        assert field.play(Trial("deal", number, (1, 2))) == two.play(Trial("deal", number))


def test_a_partnership_against_itself_measures_zero_in_either_order():
    match = match_of(("book", "random"), ("random", "book"))
    assert {match.play(Trial("deal", number)).value for number in range(12)} == {0}


@pytest.mark.parametrize("players", [4, 6])
def test_each_side_has_both_partners_and_each_partner_has_each_seat_about_equally(players):
    seats = Counter()
    for seed in range(400):
        start = bowers.new("euchre", players, seed=seed)
        bots = seated(("a", "b"), start)
        assert all({bots[seat] for seat in team} == {"a", "b"} for team in start.view(None).table.teams)
        seats.update((seat, (seat - start.view(None).dealer) % players) for seat in bots if bots[seat] == "a")
    for counted_from in (0, 1):
        totals = [sum(n for key, n in seats.items() if key[counted_from] == seat) for seat in range(players)]
        assert 160 < min(totals) <= max(totals) < 240


def test_ratings_are_the_least_squares_fit_to_the_margins():
    rng, match = Random(1), match_of(*"abc", mixed=True)
    found = report(match, invented(match, 5, lambda _: rng.randint(-4, 4)), mixed=True)
    margins = [each["points_per_deal"] for each in found["matches"]]
    gaps = np.array([np.eye(6)[first] - np.eye(6)[second] for first, second in match.pairings])
    shares = [[(bot in members(each)) / len(members(each)) for bot in "abc"] for each in match.entrants]
    for key, names, design in (("ratings", match.names, gaps), ("partners", "abc", gaps @ shares)):
        fit = np.linalg.lstsq(design, margins)[0]
        assert by_name(found[key]) == pytest.approx(dict(zip(names, fit, strict=True)))
        assert [row["rating"] for row in found[key]] == pytest.approx(sorted(fit, reverse=True))


def test_a_ratings_interval_covers_the_truth_though_every_pairing_has_the_same_cards():
    rng, match, strengths, covered = Random(1), match_of(*"abcd"), [3, 1, -1, -3], 0
    for _ in range(200):
        # A deal suits a bot whomever it meets, so its results are far from independent.
        form = [[strength + rng.randint(-4, 4) for strength in strengths] for _ in range(12)]
        outcomes = invented(
            match, 12, lambda t, f=form: f[t.number][t.pairing[0]] - f[t.number][t.pairing[1]]
        )
        intervals = by_name(report(match, outcomes)["ratings"], "ci95").items()
        covered += sum(low <= strengths["abcd".index(bot)] <= high for bot, (low, high) in intervals)
    assert 740 <= covered <= 780


def test_a_win_rate_is_against_all_the_rest():
    match = match_of(*"abc")
    found = report(match, invented(match, 4, lambda _: 1, "game"))
    assert by_name(found["ratings"], "win_rate") == {"a": 1, "b": 0.5, "c": 0}


def test_a_deal_that_some_pairing_has_not_played_counts_for_none():
    match = match_of(*"abc")
    whole = invented(match, 3, lambda trial: trial.number)
    assert report(match, whole | {Trial("deal", 9): TrialResult(Fraction(100))}) == report(match, whole)
