"""A table's settings, and who sits where. The game itself is the engine's."""

import hashlib
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Agent, Why
from bowers.core.words import name_key

_BOT_NAMES = ("Alder", "Birch", "Cedar", "Hazel", "Maple", "Rowan", "Walnut")
_MOST_UNSEATED = 50
_NOBODY = "nobody"
HANDLE_LENGTH = 20


def hash_secret(secret: str) -> str:
    """What is stored of a token or a key, so that a copy of the database opens no seat."""
    return hashlib.sha256(secret.encode()).hexdigest()


def handle_of(person: str) -> str:
    """What other people know a person by. It opens nothing."""
    return person[:HANDLE_LENGTH]


def nobody(seat: int) -> str:
    """The holder of a person's seat that no device can open."""
    return f"{_NOBODY} {seat}"


class MoveBatch(NamedTuple):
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

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Guest(_Stored):
    """Someone who has asked for a bot's seat during play, or for that of a player who is away."""

    holder: str
    name: str
    admitted: bool = False
    entropy: str = ""
    program: bool = False


class Unseated(_Stored):
    """Someone who lost a seat, or was refused one, and is to be told so whenever he looks in."""

    holder: str
    name: str
    why: Why
    deal: int = 0


class Contender(_Stored):
    """Someone whose rating a game at an open table may change."""

    holder: str
    seat: int
    network: str
    """Equal for two at one address, which it does not show."""
    left: bool = False
    excused: bool = False
    """His partner had left before him."""


class TakenBack(_Stored):
    """What undo did in one deal."""

    deal: int
    times: int = 0
    moves: tuple[str, ...] = ()
    """The first few."""
    finished: bool = False
    """The deal had been played out, so that its record and review showed every card."""


class Seat(_Stored):
    bot: str
    holder: str | None = None
    name: str = ""
    entropy: str = ""
    program: bool = False
    """The holder has said that it is a bot."""
    stand_in: bool = False
    resting: bool = False
    """The person asked for the stand-in, so coming back to the table does not dismiss it."""
    expected: str | None = None
    kept_for: str | None = None
    """At a rematch, the id of whoever is `expected`."""
    guest: Guest | None = None
    since: int = 0
    """The deal in which the person took over from a bot. He has no right to its cards before that."""
    fallbacks: int = 0
    hurried: bool = False
    """Its latest move was one of those."""
    key: str | None = None
    key_lapses: float = 0
    hints: int = 0
    hinted: int = 0
    """The version at which the last hint was taken, so that asking twice counts once."""
    took_over: int = 0
    """The version at which the person was put in another person's place."""
    companion: bool = False
    """It is played by someone else on the holder's device."""
    talks: bool = False
    """Among strangers, he has agreed to more than set phrases."""
    rating: int | None = None

    @property
    def person(self) -> str | None:
        return self.holder if self.holder and not self.holder.startswith(_NOBODY) else None

    def vacated(self) -> "Seat":
        return Seat(bot=self.bot)


class RoomSettings(_Stored):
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
    host_awaited: float = 0
    """At a rematch, the time until which nobody acts for a host who has yet to arrive."""
    unseated: tuple[Unseated, ...] = ()
    taken_back: tuple[TakenBack, ...] = ()
    evening: str | None = None
    """The club night for which this game counts."""
    challenge: str | None = None
    duplicate: str | None = None
    """The seed, where other tables play the same deals."""
    host_came: bool = False
    circle: str | None = None
    open: bool = False
    """Strangers are sent to it, and it has no host."""
    contenders: tuple[Contender, ...] = ()

    @property
    def counts(self) -> bool:
        return bool(self.evening or self.challenge)

    @property
    def provable(self) -> bool:
        """Whether its deals come from its own secret and its players' randomness."""
        return not (self.origin or self.duplicate)

    def seats_of(self, person: str | None) -> list[int]:
        """His own first, and then his companions'."""
        held = [n for n, seat in enumerate(self.seats) if person and seat.holder == person]
        return sorted(held, key=lambda n: self.seats[n].companion) if len(held) > 1 else held

    def seat_of(self, person: str | None, preferred: int | None = None) -> int | None:
        held = self.seats_of(person)
        return preferred if preferred in held else next(iter(held), None)

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise Refusal("bad_request", f"The seats are numbered 0 to {len(self.seats) - 1}.")
        return self.seats[number]

    def with_seat(self, number: int, seat: Seat) -> Self:
        if seat.holder != self.seats[number].holder:
            # A link that moves a seat is its maker's, who could otherwise take the seat back with it.
            seat = seat.replace(key=None, key_lapses=0.0, talks=False)
        return self.replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_seat_changed(self, number: int, **changes: Any) -> Self:
        return self.with_seat(number, self.seats[number].replace(**changes))

    def with_stand_in(self, number: int, stand_in: bool, resting: bool = False) -> Self:
        seat = self.seats[number]
        resting = stand_in and (resting or seat.resting)
        if (seat.stand_in, seat.resting) == (stand_in, resting):
            return self
        return self.with_seat_changed(number, stand_in=stand_in, resting=resting)

    def pending_seat(self, person: str | None) -> int | None:
        """The seat that is reserved for this token, or that it has asked for."""
        for number, seat in enumerate(self.seats):
            if person and person in (seat.kept_for, seat.guest and seat.guest.holder):
                return number
        return None

    def without_request(self, person: str) -> Self:
        """Any seat that he has asked for is no longer wanted."""
        settings = self
        for number, seat in enumerate(self.seats):
            if seat.guest and seat.guest.holder == person:
                settings = settings.with_seat_changed(number, guest=None)
        return settings

    def without_claim(self, person: str) -> Self:
        """Nor any that is kept for him."""
        settings = self.without_request(person)
        for number, seat in enumerate(settings.seats):
            if seat.kept_for == person:
                settings = settings.with_seat_changed(number, kept_for=None, expected=None)
        return settings

    def with_seats_abandoned(self, person: str) -> Self:
        """A stand-in plays them from now on, and the record still says whose they were."""
        settings = self
        for number in self.seats_of(person):
            settings = settings.with_seat_changed(number, holder=nobody(number), stand_in=True, resting=True)
        return settings

    def why_unseated(self, person: str | None) -> Unseated | None:
        return next((each for each in self.unseated if each.holder == person), None)

    @property
    def shut_out(self) -> tuple[Unseated, ...]:
        """Those who may not sit until they are readmitted."""
        return tuple(each for each in self.unseated if each.why in ("removed", "banned"))

    def noting(self, unseated: Unseated) -> Self:
        return self.replace(unseated=(*self.forgetting(unseated.holder).unseated, unseated)[-_MOST_UNSEATED:])

    def noting_displaced(self, before: "RoomSettings") -> Self:
        """With a word for each person whose seat has gone straight to another, if he has had none."""
        settings = self
        for then, now in zip(before.seats, self.seats, strict=False):
            if not (then.holder and now.holder) or then.holder == now.holder:
                continue
            settings = settings.forgetting(now.holder)
            if then.holder not in self.holders and not settings.why_unseated(then.holder):
                settings = settings.noting(Unseated(holder=then.holder, name=then.name, why="replaced"))
        return settings

    def forgetting(self, person: str) -> Self:
        return self.replace(unseated=tuple(each for each in self.unseated if each.holder != person))

    @property
    def holders(self) -> set[str]:
        return {seat.holder for seat in self.seats if seat.holder}

    @property
    def has_company(self) -> bool:
        return sum(seat.holder is not None for seat in self.seats) > 1

    @property
    def people(self) -> set[str]:
        """Everyone whom it mentions."""
        guests = (seat.guest for seat in self.seats if seat.guest)
        others: list[Unseated | Contender | Guest] = [*self.unseated, *self.contenders, *guests]
        found = {self.host, *(each.holder for each in others)}
        found |= {each for seat in self.seats for each in (seat.holder, seat.kept_for) if each}
        return {each for each in found if each and not each.startswith(_NOBODY)}

    @property
    def entropy(self) -> list[str]:
        return [seat.entropy for seat in self.seats]

    @property
    def names(self) -> list[str]:
        taken = {name_key(seat.name) for seat in self.seats}
        names = []
        for number, seat in enumerate(self.seats):
            name = seat.name or _BOT_NAMES[number % len(_BOT_NAMES)]
            while not seat.name and name_key(name) in taken:
                name += " II"
            taken.add(name_key(name))
            names.append(name)
        return names

    def names_in(self, deal: int) -> list[str]:
        return self.replace(seats=tuple(s.vacated() if s.since > deal else s for s in self.seats)).names

    def with_player_seated(
        self, person: str, name: str, entropy: str, wanted: int | None, program: bool = False
    ) -> Self:
        """With this person in the seat wanted, or the one already his, or the best one free."""
        settings = self.without_request(person)
        held = next((n for n in self.seats_of(person) if not self.seats[n].companion), None)
        held = settings.pending_seat(person) if held is None else held
        if held is not None:
            settings = settings.with_seat(held, self.seats[held].vacated())
        return settings.with_seat_taken(
            held if wanted is None else wanted, holder=person, name=name, entropy=entropy, program=program
        )

    def with_seat_taken(self, wanted: int | None, holder: str, name: str, **sitter: Any) -> Self:
        wanted = self._free_seat(name) if wanted is None else wanted
        seat = self.seat(wanted)
        if seat.holder:
            raise Refusal("conflict", f"{seat.name} has that seat.")
        if seat.kept_for:
            raise Refusal("conflict", f"That seat is kept for {seat.expected}.")
        self.must_be_unused_name(name)
        settings = self.replace(
            seats=tuple(s.replace(expected=None) if s.expected == name else s for s in self.seats)
        )
        taken = Seat(bot=seat.bot, holder=holder, name=name, **sitter)
        return settings.with_seat(wanted, taken).forgetting(holder)

    def must_be_unused_name(self, name: str) -> None:
        """Refuses a name that prints like that of someone who sits here or is about to."""
        for seat in self.seats:
            for known in (seat.name, seat.kept_for and seat.expected, seat.guest and seat.guest.name):
                if known and name_key(known) == name_key(name):
                    raise Refusal("conflict", f"Someone at this table is already called {known}.")

    def _free_seat(self, name: str) -> int:
        free = [n for n, seat in enumerate(self.seats) if not (seat.holder or seat.kept_for)]
        if not free:
            raise Refusal("conflict", "Every seat is taken. You can stay and watch.")
        return min(free, key=lambda n: (self.seats[n].expected != name, self.seats[n].expected is not None))

    def with_guests_seated(self, deal: int) -> Self:
        """Those who have been admitted take their seats, from this deal on."""
        settings = self
        for number, seat in enumerate(self.seats):
            if (guest := seat.guest) and guest.admitted:
                taken = Seat(
                    bot=seat.bot, holder=guest.holder, name=guest.name, since=deal, program=guest.program
                )
                settings = settings.with_seat(number, taken)
        return settings
