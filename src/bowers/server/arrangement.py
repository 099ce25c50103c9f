"""How a table is arranged: its settings and who sits where. The game itself is the engine's."""

import hashlib
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from bowers.server.refusal import Refusal

Status = Literal["waiting", "playing", "over"]
Agent = Literal["player", "bot", "stand_in", "clock"]

_BOT_NAMES = ("Alder", "Birch", "Cedar", "Hazel", "Maple", "Rowan", "Walnut")


def digest(secret: str) -> str:
    """What is kept of a token or a key, so that a copy of the database opens no seat."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Step(NamedTuple):
    """The moves that made one version of a position."""

    version: int
    seat: int
    agent: Agent
    moves: tuple[str, ...]
    chosen: bool
    """A person made them, and could have made others: a place for undo to go back to."""


class _Stored(BaseModel):
    """Stored as JSON with every field spelled out. A new field needs a default or a migration."""

    model_config = ConfigDict(frozen=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Seat(_Stored):
    bot: str
    holder: str | None = None
    name: str = ""
    entropy: str = ""
    stand_in: bool = False
    expected: str | None = None
    key: str | None = None
    key_lapses: float = 0
    hints: int = 0
    hinted: int = 0
    """The version at which the last hint was taken, so that asking twice counts once."""

    def vacated(self) -> "Seat":
        return Seat(bot=self.bot)


class Arrangement(_Stored):
    game: str
    preset: str
    options: dict[str, Any]
    pace: float
    clock: int
    host: str
    secret: str
    seats: tuple[Seat, ...]
    rematch: str | None = None
    hints: bool = True
    origin: str | None = None
    """Where a deal is played again: its record up to the move from which this table starts."""

    def seat_of(self, holder: str | None) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if holder and seat.holder == holder), None)

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise Refusal("bad_request", f"The seats are numbered 0 to {len(self.seats) - 1}.")
        return self.seats[number]

    def with_seat(self, number: int, seat: Seat) -> Self:
        return self.but(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_stand_in(self, number: int, stand_in: bool) -> Self:
        seat = self.seats[number]
        return self if seat.stand_in == stand_in else self.with_seat(number, seat.but(stand_in=stand_in))

    @property
    def holders(self) -> set[str]:
        return {seat.holder for seat in self.seats if seat.holder}

    @property
    def entropy(self) -> list[str]:
        return [seat.entropy for seat in self.seats]

    @property
    def names(self) -> list[str]:
        taken = {seat.name.casefold() for seat in self.seats}
        names = []
        for number, seat in enumerate(self.seats):
            name = seat.name or _BOT_NAMES[number % len(_BOT_NAMES)]
            while not seat.name and name.casefold() in taken:
                name += " II"
            taken.add(name.casefold())
            names.append(name)
        return names

    def seated(self, holder: str, name: str, entropy: str, wanted: int | None) -> Self:
        """With this person in the seat wanted, or the one already held, or the best one free."""
        held = self.seat_of(holder)
        table = self if held is None else self.with_seat(held, self.seats[held].vacated())
        if wanted is None:
            wanted = table._free_seat(name) if held is None else held
        seat = table.seat(wanted)
        if seat.holder:
            raise Refusal("conflict", f"{seat.name} has that seat.")
        if any(other.name.casefold() == name.casefold() for other in table.seats):
            raise Refusal("conflict", f"Someone at this table is already called {name}.")
        table = table.but(seats=tuple(s.but(expected=None) if s.expected == name else s for s in table.seats))
        return table.with_seat(wanted, Seat(bot=seat.bot, holder=holder, name=name, entropy=entropy))

    def _free_seat(self, name: str) -> int:
        free = [n for n, seat in enumerate(self.seats) if not seat.holder]
        if not free:
            raise Refusal("conflict", "Every seat is taken. You can stay and watch.")
        return min(free, key=lambda n: (self.seats[n].expected != name, self.seats[n].expected is not None))
