"""A club's table over many evenings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bowers.club.evening import Evening, Ranking
from bowers.club.ratings import START, RatedGame, Skill, rated, rated_games, shown_rating
from bowers.club.standings import standings, total


class Attendance(NamedTuple):
    """What one evening gave one member."""

    name: str
    first: bool
    games: int
    wins: Fraction
    points: Fraction
    lones: int


@dataclass(frozen=True)
class SeasonEntry:
    """All that a season needs of an evening."""

    began: float
    ranking: Ranking
    tallies: Mapping[str, Attendance]
    """By member, for those who have a score."""
    games: tuple[RatedGame, ...]


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    place: int
    evenings: int
    firsts: int
    """Evenings won or shared."""
    games: int
    wins: Fraction
    points: Fraction
    lones: int
    rating: int


def digest(evening: Evening) -> SeasonEntry:
    tallies = {}
    for each in standings(evening):
        if any(share.points is not None for share in each.rounds):
            player = evening.player(each.player)
            games = sum(share.presence == "played" for share in each.rounds)
            first = evening.over and each.place == 1
            tallies[player.identity] = Attendance(
                player.name, first, games, each.wins, each.points, each.lones
            )
    return SeasonEntry(evening.began, evening.settings.ranking, tallies, rated_games(evening))


def season(evenings: Sequence[Evening], earlier: Sequence[Evening] = ()) -> list[Member]:
    """Best first. Ratings carry over from `earlier` evenings."""
    skills: dict[str, Skill] = {}
    for evening in sorted([*earlier, *evenings], key=lambda evening: evening.began):
        skills |= rated(rated_games(evening), skills)
    return season_table(list(map(digest, evenings)), skills)


def season_table(evenings: Sequence[SeasonEntry], skills: Mapping[str, Skill]) -> list[Member]:
    """Best first, by points or wins as the latest evening was. Each has his latest name."""
    evenings = sorted(evenings, key=lambda evening: evening.began)
    nights: dict[str, list[Attendance]] = defaultdict(list)
    for evening in evenings:
        for member, tally in evening.tallies.items():
            nights[member].append(tally)
    points = {member: total(night.points for night in own) for member, own in nights.items()}
    wins = {member: total(night.wins for night in own) for member, own in nights.items()}
    first, second = (wins, points) if evenings and evenings[-1].ranking == "wins" else (points, wins)
    order = sorted(nights, key=lambda member: (first[member], second[member]), reverse=True)
    places: dict[tuple[Fraction, Fraction], int] = {}
    return [
        Member(
            member,
            nights[member][-1].name,
            place=places.setdefault((first[member], second[member]), place),
            evenings=len(nights[member]),
            firsts=sum(night.first for night in nights[member]),
            games=sum(night.games for night in nights[member]),
            wins=wins[member],
            points=points[member],
            lones=sum(night.lones for night in nights[member]),
            rating=shown_rating(skills[member]) if member in skills else START,
        )
        for place, member in enumerate(order, 1)
    ]
