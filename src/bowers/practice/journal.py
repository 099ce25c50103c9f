"""All that is kept of one player, as it is stored and as he downloads it."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import from_json

from bowers.coach.puzzles import Puzzle
from bowers.core.errors import BowersError
from bowers.core.words import printable
from bowers.games import GAMES
from bowers.system.text import decode
from bowers.wire.refusal import Refusal

GAMES_KEPT = 1000
MISTAKES_KEPT = 200
SEEN_KEPT = 2000
FIRST_RATING = 1200
_LONGEST_PUZZLE = 5000

Count = Annotated[int, Field(ge=0, le=10**9)]
Points = Annotated[float, Field(ge=0, le=10**9)]
Time = Annotated[float, Field(ge=0, le=10**10)]
"""In seconds since 1970."""
Word = Annotated[str, Field(max_length=60)]


class _Kept(BaseModel):
    """A new field needs a default."""

    model_config = ConfigDict(allow_inf_nan=False)


class Calls(_Kept):
    deals: Count = 0
    calls: Count = 0
    failed: Count = 0


class Faults(_Kept):
    times: Count = 0
    loss: Points = 0


class Played(_Kept):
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
    seats: Annotated[dict[Count, Calls], Field(max_length=10)] = {}
    """By place, counted to the left from the dealer."""
    decisions: Count = 0
    """Those graded so far."""
    graded: bool = False
    faults: Annotated[dict[Word, Faults], Field(max_length=200)] = {}
    """By theme."""


class Mistake(_Kept):
    puzzle: dict[str, Any]
    due: Time
    asked: Count = 0
    last: Time | None = None
    stability: Annotated[float, Field(gt=0, le=10**6)] | None = None
    difficulty: Annotated[float, Field(ge=1, le=10)] | None = None


class Skill(_Kept):
    """At one game's puzzles."""

    rating: Annotated[float, Field(ge=-(10**5), le=10**5)] = FIRST_RATING
    rated: Count = 0
    answered: Count = 0
    seen: Annotated[list[Word], Field(max_length=SEEN_KEPT)] = []
    """The longest ago first."""


class Journal(_Kept):
    my_play: Literal[1]
    """The version of the format."""
    since: Time = 0
    """Games that ended before this have been erased, and must not be counted again."""
    games: list[Played] = []
    """The oldest first."""
    mistakes: dict[Word, Mistake] = {}
    """By the puzzle's id."""
    skills: dict[Word, Skill] = {}

    def skill(self, game: str) -> Skill:
        return self.skills.setdefault(game, Skill())

    def mistakes_in(self, game: str) -> list[Mistake]:
        """The soonest due first."""
        found = (each for each in self.mistakes.values() if each.puzzle["game"] == game)
        return sorted(found, key=lambda each: each.due)

    def due(self, game: str, now: float) -> int:
        return sum(each.due <= now for each in self.mistakes_in(game))

    def merge(self, other: Journal) -> None:
        """Where both have the same thing, the one that has gone further is kept."""
        games = sorted([*other.games, *self.games], key=lambda each: (each.counts, each.decisions))
        self.games = list({each.code: each for each in games}.values())
        for name, theirs in other.mistakes.items():
            if (theirs.last or 0) > (self.mistakes.setdefault(name, theirs).last or 0):
                self.mistakes[name] = theirs
        for game, skill in other.skills.items():
            lesser, greater = sorted((skill, self.skill(game)), key=lambda each: each.rated)
            seen = list(dict.fromkeys(lesser.seen + greater.seen))[-SEEN_KEPT:]
            self.skills[game] = greater.model_copy(update={"seen": seen})

    def trim(self) -> None:
        """The oldest games go, and the mistakes that are best learnt."""
        self.games.sort(key=lambda each: each.at)
        self.since = max([self.since, *(each.at for each in self.games[:-GAMES_KEPT])])
        self.games = self.games[-GAMES_KEPT:]
        keenest = sorted(self.mistakes.items(), key=lambda item: (item[1].stability or 0, -item[1].due))
        self.mistakes = dict(keenest[:MISTAKES_KEPT])


def empty(since: float = 0) -> Journal:
    return Journal(my_play=1, since=since)


def read_file(data: bytes) -> Journal:
    """A download, as someone has brought it back."""
    try:
        parsed = from_json((decode(data) or "").lstrip("\ufeff"))
    except ValueError:
        parsed = None
    if not isinstance(parsed, dict) or "my_play" not in parsed:
        raise Refusal("bad_request", "That is not a whole file from My play’s Download button.")
    if isinstance(parsed["my_play"], int) and parsed["my_play"] > 1:
        raise Refusal("bad_request", "That file was written by a newer Bowers.")
    try:
        journal = Journal.model_validate(parsed)
    except ValidationError as error:
        first = error.errors()[0]
        place = printable(".".join(map(str, first["loc"]))[:100])
        raise Refusal("bad_request", f"That file is damaged at {place}: {first['msg']}.") from None
    if len(journal.games) > GAMES_KEPT or len(journal.mistakes) > MISTAKES_KEPT:
        limit = f"{GAMES_KEPT:,} games and {MISTAKES_KEPT} mistakes"
        raise Refusal("too_large", f"A file can have at most {limit}.")
    for game in {*journal.skills, *(each.game for each in journal.games)} - GAMES.keys():
        raise Refusal("bad_request", f"That file has a game that this Bowers lacks: {printable(game)}.")
    for name, mistake in journal.mistakes.items():
        if not _is_sound(name, mistake.puzzle):
            raise Refusal("bad_request", f"That file is damaged at the mistake {printable(name)}.")
    return journal


def _is_sound(name: str, written: dict[str, Any]) -> bool:
    if len(str(written)) > _LONGEST_PUZZLE:
        return False
    try:
        puzzle = Puzzle.from_json(written)
        view = puzzle.view
        words = (puzzle.why, puzzle.fault, puzzle.theme)
        return (
            (puzzle.id, puzzle.game, type(puzzle.rating)) == (name, view.game, int)
            and all(isinstance(each, str) for each in words)
            and bool(puzzle.answers)
            and {*puzzle.answers, puzzle.tempting} <= set(view.legal)
        )
    except (BowersError, KeyError, TypeError, ValueError, AttributeError):
        return False
