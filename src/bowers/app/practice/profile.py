"""One player's profile for My play, as it is stored and downloaded."""

from __future__ import annotations

from collections.abc import Iterable, Sized
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, FailFast, Field

from bowers.coach.puzzles import Puzzle
from bowers.core.moves import Move

MOST_GAMES = 1000
MOST_MISTAKES = 200
MOST_SEEN = 2000
FIRST_RATING = 1200
_MOST = 10**9
_IN_PARTS = ("discard", "draw", "give", "partner")

Count = Annotated[int, Field(ge=0, le=_MOST)]
Points = Annotated[float, Field(ge=0, le=10**9)]
Time = Annotated[float, Field(ge=0, le=10**10)]
"""In seconds since 1970."""
Word = Annotated[str, Field(max_length=60)]


def _at_most(most: int) -> BeforeValidator:
    """Pydantic's own limit comes after it has made an error for every bad entry."""

    def counted(entries: object) -> object:
        if isinstance(entries, Sized) and len(entries) > most:
            raise ValueError(f"it has more than {most:,} entries")
        return entries

    return BeforeValidator(counted)


class Finished(NamedTuple):
    """A game at one of the player's tables."""

    code: str
    game: str
    seat: int
    at: float


class _Stored(BaseModel):
    """A new field needs a default."""

    model_config = ConfigDict(allow_inf_nan=False)


class CallCounts(_Stored):
    deals: Count = 0
    calls: Count = 0
    failed: Count = 0


class Faults(_Stored):
    times: Count = 0
    loss: Points = 0


class PlayedGame(_Stored):
    """One finished game."""

    code: Word
    game: Word
    seat: Count
    at: Time
    counts: bool = True
    """Not if it began in the middle of someone's deal, or cannot be read."""
    own_result: bool = True
    """Not if others made half of his seat's choices. The rest are still graded."""
    won: bool = False
    seats: Annotated[dict[Count, CallCounts], _at_most(10)] = {}
    """By place, counted to the left from the dealer."""
    decisions: Count = 0
    """Those graded so far."""
    graded: bool = False
    ungradable: bool = False
    """The coach has been through it, and found no decision that it could grade."""
    failures: Count = 0
    """How often running the coach has failed on it."""
    retry: Time = 0
    faults: Annotated[dict[Word, Faults], _at_most(200)] = {}
    """By theme."""

    @property
    def wants_grading(self) -> bool:
        # Earlier versions stored a game as graded when the coach had only failed.
        return self.counts and not (self.graded and (self.decisions > 0 or self.ungradable))


def _identity(game: PlayedGame | Finished) -> tuple[str, str, int]:
    return game.code, game.game, game.seat


class Mistake(_Stored):
    puzzle: dict[str, Any]
    due: Time
    asked: Count = 0
    last: Time | None = None
    stability: Annotated[float, Field(gt=0, le=10**6)] | None = None
    difficulty: Annotated[float, Field(ge=1, le=10)] | None = None

    @property
    def is_retired(self) -> bool:
        """An earlier Bowers asked for one card of a discard. Such a puzzle is kept, but cannot be judged."""
        is_suspect = "format" not in self.puzzle and Move(self.puzzle["tempting"]).verb in _IN_PARTS
        return is_suspect and not Puzzle.from_json(self.puzzle).can_be_judged


class PuzzleSkill(_Stored):
    """At one game's puzzles."""

    rating: Annotated[float, Field(ge=-(10**5), le=10**5)] = FIRST_RATING
    rated: Count = 0
    answered: Count = 0
    seen: Annotated[list[Word], _at_most(MOST_SEEN)] = []
    """The longest ago first."""

    def merged(self, other: PuzzleSkill) -> PuzzleSkill:
        """Where one has only gone on from the other, that one. Otherwise each counts by its puzzles."""
        mine, theirs = set(self.seen), set(other.seen)
        answered = max(self.answered, other.answered)
        if theirs <= mine and other.rated <= self.rated:
            return self.model_copy(update={"answered": answered})
        if mine <= theirs and self.rated <= other.rated:
            return other.model_copy(update={"answered": answered})
        weights = self.rated + other.rated
        total = self.rating * self.rated + other.rating * other.rated
        return PuzzleSkill(
            rating=total / weights if weights else self.rating,
            rated=min(_MOST, max(self.rated + len(theirs - mine), other.rated + len(mine - theirs))),
            answered=answered,
            seen=[*(each for each in other.seen if each not in mine), *self.seen][-MOST_SEEN:],
        )


class Profile(_Stored):
    my_play: Literal[1]
    """The version of the format."""
    since: Time = 0
    """Games that ended before this have been erased, and must not be counted again."""
    erased: Annotated[list[Word], _at_most(MOST_GAMES)] = []
    """The codes of erased games that are dated later, as they are if the clock has been put back."""
    games: Annotated[list[PlayedGame], FailFast()] = []
    """The oldest first."""
    mistakes: dict[Word, Mistake] = {}
    """By the puzzle's id."""
    skills: Annotated[dict[Word, PuzzleSkill], _at_most(50)] = {}

    def skill(self, game: str) -> PuzzleSkill:
        return self.skills.setdefault(game, PuzzleSkill())

    def mistakes_in(self, game: str) -> list[Mistake]:
        """The soonest due first."""
        found = (
            each for each in self.mistakes.values() if each.puzzle["game"] == game and not each.is_retired
        )
        return sorted(found, key=lambda each: each.due)

    def due(self, game: str, now: float) -> int:
        return sum(each.due <= now for each in self.mistakes_in(game))

    def has_erased(self, game: PlayedGame | Finished) -> bool:
        return game.at <= self.since or game.code in self.erased

    def lacking(self, finished: Iterable[Finished]) -> list[Finished]:
        known = set(map(_identity, self.games))
        return [each for each in finished if _identity(each) not in known]

    def awaited(self, finished: Iterable[Finished]) -> list[Finished]:
        """Those that are yet to be counted."""
        return [each for each in self.lacking(finished) if not self.has_erased(each)]

    def ungraded(self, now: float) -> list[PlayedGame]:
        return [each for each in self.games if each.wants_grading and each.retry <= now]

    def blank(self, now: float, finished: Iterable[Finished]) -> Profile:
        """What is left when this is erased."""
        games: list[PlayedGame | Finished] = [*self.games, *finished]
        later = [each.code for each in games if each.at > now]
        return Profile(my_play=1, since=now, erased=list(dict.fromkeys(self.erased + later)))

    def put_back(self, now: float, finished: Iterable[Finished]) -> None:
        """The clock has been put back since the erasing, which must not hide the games that are to come."""
        later = [each.code for each in finished if now < each.at <= self.since]
        self.since, self.erased = min(self.since, now), list(dict.fromkeys(self.erased + later))

    def merge(self, other: Profile) -> None:
        """Where both have the same thing, the one that has gone further is kept."""
        games = sorted(
            [*other.games, *self.games],
            key=lambda each: (each.counts, each.decisions, not each.wants_grading, -each.failures),
        )
        self.games = list({_identity(each): each for each in games}.values())
        for name, theirs in other.mistakes.items():
            if (theirs.last or 0) > (self.mistakes.setdefault(name, theirs).last or 0):
                self.mistakes[name] = theirs
        for game, skill in other.skills.items():
            self.skills[game] = self.skill(game).merged(skill)

    def trim(self) -> None:
        """The oldest games go, and the mistakes that are best learnt."""
        self.games.sort(key=lambda each: each.at)
        self.since = max([self.since, *(each.at for each in self.games[:-MOST_GAMES])])
        self.games, self.erased = self.games[-MOST_GAMES:], self.erased[-MOST_GAMES:]
        keenest = sorted(
            self.mistakes.items(), key=lambda item: (item[1].is_retired, item[1].stability or 0, -item[1].due)
        )
        self.mistakes = dict(keenest[:MOST_MISTAKES])


def empty() -> Profile:
    return Profile(my_play=1)
