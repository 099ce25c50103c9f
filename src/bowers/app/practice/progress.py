"""A profile summed up, as My play shows it."""

from collections import Counter
from collections.abc import Sequence

from bowers.app.practice.profile import PlayedGame, Profile
from bowers.app.protocol.practice import GameProgress, Habit, SeatCalls
from bowers.coach.puzzles import THEMES, stock

HABITS = 3
RECENT = 30
"""Habits are judged by this many games, so that one which is cured drops out."""
GAMES_DRAWN = 100
_NO_HABIT = "judgement"


def progress(profile: Profile, game: str, now: float) -> GameProgress:
    played = [each for each in profile.games if each.game == game and each.counts]
    graded = [each for each in played if each.graded and each.decisions]
    skill, mistakes = profile.skill(game), profile.mistakes_in(game)
    practised = {each.theme for each in stock(game)} | {each.puzzle["theme"] for each in mistakes}
    return {
        "game": game,
        "played": sum(each.own_result for each in played),
        "won": sum(each.won for each in played),
        "seats": _seats(played),
        "graded": [
            {"at": each.at, "decisions": each.decisions, "loss": sum(f.loss for f in each.faults.values())}
            for each in graded[-GAMES_DRAWN:]
        ],
        "habits": _habits(graded[-RECENT:], practised),
        "puzzles": len(stock(game)),
        "rating": round(skill.rating),
        "tried": skill.rated,
        "mistakes": len(mistakes),
        "due": profile.due(game, now),
    }


def _seats(played: Sequence[PlayedGame]) -> list[SeatCalls]:
    seats: dict[int, SeatCalls] = {}
    for place, calls in (item for each in played for item in each.seats.items()):
        total = seats.setdefault(place, {"place": place, "deals": 0, "calls": 0, "failed": 0})
        total["deals"] += calls.deals
        total["calls"] += calls.calls
        total["failed"] += calls.failed
    # In the order of speaking, which ends with the dealer.
    return [seats[place] for place in sorted(seats, key=lambda place: (place == 0, place))]


def _habits(graded: Sequence[PlayedGame], practised: set[str]) -> list[Habit]:
    times, losses = Counter[str](), dict[str, float]()
    for theme, faults in (item for each in graded for item in each.faults.items()):
        if theme in THEMES and theme != _NO_HABIT:
            times[theme] += faults.times
            losses[theme] = losses.get(theme, 0) + faults.loss
    return [
        {
            "theme": theme,
            "lesson": THEMES[theme],
            "times": times[theme],
            "loss": losses[theme],
            "puzzles": theme in practised,
        }
        for theme in sorted(losses, key=lambda theme: -losses[theme])[:HABITS]
    ]
