"""A circle, as its page is told of it."""

from collections.abc import Sequence

from bowers.app.club import updates as club_updates
from bowers.app.protocol import circle as wire
from bowers.club.circle import EVENING_GAP, Circle, CircleGame, Standings, standings


def summary(code: str, circle: Circle) -> wire.CircleSummary:
    return {"code": code, "title": circle.title, "names": [each.name for each in circle.members]}


def _names(circle: Circle) -> dict[str | None, str]:
    return {each.identity: each.name for each in circle.members}


def tallies(circle: Circle, games: Sequence[CircleGame], now: float) -> list[wire.CircleTally]:
    """One for each kind of game. The games come the latest first, and so do these."""
    by_kind: dict[str, list[CircleGame]] = {}
    for game in games:
        if not game.struck:
            by_kind.setdefault(game.game, []).append(game)
    found: list[wire.CircleTally] = []
    for kind, played in by_kind.items():
        latest, all_time = (_wins(circle, each) for each in standings(circle, played))
        ended = played[0].at
        tonight = now - ended < EVENING_GAP
        found.append(
            {"game": kind, "ended": ended, "tonight": tonight, "latest": latest, "all_time": all_time}
        )
    return found


def _wins(circle: Circle, table: Standings) -> wire.Wins:
    names = _names(circle)
    return {
        "members": list(map(club_updates.member, table.members)),
        "partnerships": [
            {"names": sorted(names[each] for each in members), "games": games, "wins": float(wins)}
            for members, games, wins in table.partnerships
        ],
    }


def past_games(circle: Circle, games: Sequence[CircleGame]) -> list[wire.PastGame]:
    names = _names(circle)
    return [
        {
            "id": game.id,
            "at": game.at,
            "game": game.game,
            "names": list(map(names.get, game.members)),
            "teams": list(map(list, game.teams)),
            "scores": list(game.scores),
            "winners": list(game.winners),
            "table": game.table,
            "struck": game.struck,
        }
        for game in games
    ]
