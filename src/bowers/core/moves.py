"""A move is its canonical spelling."""

from __future__ import annotations

from functools import lru_cache

from bowers.core.cards import ALL_CARDS, Card


class Move(str):
    """A move, equal to its spelling. `verb` is the first word, or "play" for a card played.

    >>> move = Move("bid 7H")
    >>> move == "bid 7H", move.verb, move.words
    (True, 'bid', ('7H',))
    """

    __slots__ = ("verb", "words")
    verb: str
    words: tuple[str, ...]
    """What follows the verb."""

    def __new__(cls, spelling: str) -> Move:
        return _interned(spelling)

    @property
    def card(self) -> Card:
        """The card played, discarded or given."""
        return self.words[0]

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A move cannot be changed.")

    def __reduce__(self) -> tuple[type[Move], tuple[str]]:
        return Move, (str(self),)

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"


@lru_cache(maxsize=1 << 16)
def _interned(spelling: str) -> Move:
    move = str.__new__(Move, spelling)
    first, *rest = spelling.split() or [""]
    verb, words = ("play", [first, *rest]) if first in ALL_CARDS else (first, rest)
    object.__setattr__(move, "verb", verb)
    object.__setattr__(move, "words", tuple(words))
    return move


PASS = Move("pass")
