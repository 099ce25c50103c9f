"""A circle of friends: who they are, and what their games add up to. It is a club with one table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from bowers.club.evening import Player
from bowers.club.ratings import RatedGame, rated
from bowers.club.roster import Roster
from bowers.club.season import Attendance, Member, SeasonEntry, season_table

EVENING_GAP = 6 * 3600
"""Games that end so many seconds apart belong to two evenings."""


class Sitter(NamedTuple):
    name: str
    person: str | None = None
    """Unknown for someone who plays with real cards, or on another's device."""


@dataclass(frozen=True)
class Circle:
    """It is stored as JSON, so a new field needs a default."""

    title: str
    table: str
    """The code of its latest table, which holds the rules and who sits where."""
    counted: bool = False
    """Whether that table's game is among its games."""
    members: tuple[Player, ...] = ()
    people: dict[str, str] = field(default_factory=dict)
    """The person that each member is, where that is known."""

    def member_of(self, person: str | None) -> str | None:
        return next((member for member, each in self.people.items() if each == person), None)

    def renaming(self, member: str, name: str) -> "Circle":
        members = (replace(each, name=name) if each.member == member else each for each in self.members)
        return replace(self, members=tuple(members))


@dataclass(frozen=True)
class CircleGame:
    """Stored likewise."""

    id: str
    at: float
    game: str
    members: tuple[str | None, ...]
    """By seat, with None for a bot."""
    teams: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    table: str | None = None
    """None if it was played with real cards."""
    struck: bool = False

    def credit(self, seat: int) -> Fraction:
        """A draw is half a win, as at a club night."""
        return Fraction(1, 2) if len(self.winners) == len(self.members) else Fraction(seat in self.winners)


def enrolled(
    circle: Circle, sitters: Sequence[Sitter | None], new_id: Callable[[], str], most: int
) -> tuple[Circle, tuple[str | None, ...]]:
    """With the member in each seat. As at a club the name says who he is, and failing that his device."""
    roster = Roster({"": circle.members})
    members = [sitter and roster.known_as(sitter.name, set()) for sitter in sitters]
    for seat, sitter in enumerate(sitters):
        if sitter is None:
            continue
        known = circle.member_of(sitter.person)
        if members[seat] is None and known and known not in members:
            circle, members[seat] = circle.renaming(known, sitter.name), known
        elif members[seat] is None and len(circle.members) < most:
            members[seat] = new_id()
            circle = replace(circle, members=(*circle.members, Player(sitter.name, member=members[seat])))
        if sitter.person and not known and (member := members[seat]):
            circle = replace(circle, people=circle.people | {member: sitter.person})
    return circle, tuple(members)


class Partnership(NamedTuple):
    members: tuple[str, ...]
    games: int
    wins: Fraction


class Standings(NamedTuple):
    members: list[Member]
    partnerships: list[Partnership]


def evenings(games: Sequence[CircleGame]) -> list[list[CircleGame]]:
    """The earliest first."""
    found: list[list[CircleGame]] = []
    for game in sorted(games, key=lambda each: each.at):
        if not found or game.at - found[-1][-1].at >= EVENING_GAP:
            found.append([])
        found[-1].append(game)
    return found


def standings(circle: Circle, games: Sequence[CircleGame]) -> tuple[Standings, Standings]:
    """Of the latest evening, and of all time. The games are of one kind, since each has its own rating."""
    nights, names = evenings(games), {each.identity: each.name for each in circle.members}
    entries = [_entry(night, names) for night in nights]
    skills = rated((game for entry in entries for game in entry.games), {})
    latest = Standings(season_table(entries[-1:], skills), _partnerships(nights[-1]))
    return latest, Standings(season_table(entries, skills), _partnerships(games))


def _entry(night: Sequence[CircleGame], names: dict[str, str]) -> SeasonEntry:
    credits: dict[str, list[Fraction]] = {}
    for game in night:
        for seat, member in enumerate(game.members):
            if member:
                credits.setdefault(member, []).append(game.credit(seat))
    wins = {member: sum(own, Fraction()) for member, own in credits.items()}
    best = max(wins.values(), default=0)
    tallies = {
        member: Attendance(names[member], 0 < best == wins[member], len(own), wins[member], Fraction(), 0)
        for member, own in credits.items()
    }
    return SeasonEntry(night[0].at, "wins", tallies, tuple(_rated_games(night)))


def _rated_games(games: Sequence[CircleGame]) -> Iterator[RatedGame]:
    """As at a club, one with a bot does not show who is the better."""
    for game in games:
        if all(game.members):
            sides = tuple(tuple(game.members[seat] for seat in team) for team in game.teams)
            yield RatedGame(sides, tuple(n for n, team in enumerate(game.teams) if team[0] in game.winners))


def _partnerships(games: Sequence[CircleGame]) -> list[Partnership]:
    played: Counter[tuple[str, ...]] = Counter()
    wins: dict[tuple[str, ...], Fraction] = {}
    for game in games:
        for team in game.teams:
            partners = tuple(sorted(member for seat in team if (member := game.members[seat])))
            if len(partners) == len(team) > 1:
                played[partners] += 1
                wins[partners] = wins.get(partners, Fraction()) + game.credit(team[0])
    found = [Partnership(partners, count, wins[partners]) for partners, count in played.items()]
    return sorted(found, key=lambda each: (-each.wins, each.games))
