"""What a deal is played for, and how it came out: data, so that nobody need know the game to read them."""

from typing import Any, NamedTuple


class Contract(NamedTuple):
    """What is settled once trumps are. Its sides may still grow, as partners are found."""

    trump: str
    maker: int | None
    """None where nobody undertook anything, and each side plays for all it can get."""
    makers: tuple[int, ...]
    """The maker's side, so far as everyone knows it."""
    out: tuple[int, ...]
    """Seats that sit the deal out."""
    tricks: int
    """What the makers must take; 0 at misère, where they must take none."""
    misere: bool
    alone: bool
    """Whether the maker has said that he will do without a partner."""
    open: bool
    """Whether the maker's hand is to be laid face up."""
    mutual: bool
    """Whether each side is after the same `tricks`, and the maker is only the one they are counted for."""
    name: str
    """As in "7 hearts" or "three tricks"."""
    value: int | None
    """What the bid is worth, if there was one."""

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "makers": list(self.makers), "out": list(self.out)}


class Outcome(NamedTuple):
    kind: str
    """"point", "march", "euchre", "made", "failed", "thrown in", "misdeal", "marked" or "played"."""
    headline: str
    """The same in this game's words."""

    def to_json(self) -> dict[str, Any]:
        return self._asdict()


POINT = Outcome("point", "The point is made")
MARCH = Outcome("march", "A march")
EUCHRE = Outcome("euchre", "Euchred!")
MADE = Outcome("made", "The bid is made")
FAILED = Outcome("failed", "The bid fails")
THROWN_IN = Outcome("thrown in", "Thrown in")
MISDEALT = Outcome("misdeal", "A misdeal")
"""The same dealer deals again, and the deal does not count towards the number of deals."""
MARKED = Outcome("marked", "The king is marked")
"""Points for a card won the game before the first lead."""
PLAYED = Outcome("played", "The deal is over")
"""Played out with no contract to make."""
