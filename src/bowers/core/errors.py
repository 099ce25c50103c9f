"""The errors Bowers raises. Each message is one line in a player's words."""


class BowersError(Exception):
    """Something a person asked for cannot be done.

    >>> import bowers
    >>> try:
    ...     bowers.new("euchre", seed=7).play("AS")
    ... except bowers.BowersError as error:
    ...     print(type(error).__name__, error)
    IllegalMove "AS" is not allowed now. Order up JC to make clubs trumps, or pass.
    """


class UnreadableMove(BowersError):
    """The text is not a move."""


class AmbiguousMove(BowersError):
    """The text could mean more than one move."""


class IllegalMove(BowersError):
    """The rules do not allow the move now."""


class BadOptions(BowersError):
    """A game, bot, seat or option is unknown, out of range, or at odds with another."""


class BadOption(BadOptions):
    """One option is at fault. The message names it as a program would, and a form can use its label."""

    def __init__(self, name: str, complaint: str) -> None:
        super().__init__(name, complaint)
        self.name, self.complaint = name, complaint

    def __str__(self) -> str:
        return f"{self.name} {self.complaint}"


class BadRecord(BowersError):
    """A record cannot be read or does not replay."""
