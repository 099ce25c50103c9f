"""What a thinking bot makes of one move."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import hypot, nan
from typing import NamedTuple

from bowers.core.moves import Move

_SLIGHT = 0.01
"""Of a usual deal's points."""


class Breach(StrEnum):
    """The convention that a move breaks. See docs/play/conventions.md."""

    FALSE_SUIT = "false suit"
    FALSE_SUPPORT = "false support"
    FALSE_JOKER = "false joker"
    SHORT_SUIT = "short suit"
    """A bid in a suit too short to name, where that is no promise to a partner."""
    JOKER_UNSHOWN = "joker unshown"
    """A low opening bid, where partner expects to hear of the joker first."""
    UNLIKELY = "unlikely bid"
    """It is not likely enough to be made, and saves no game."""
    OVER_PARTNER = "over partner"
    """No adversary can speak, and it is not clearly better than partner's bid."""
    GAMBLE = "gamble"
    """An open misère that is not far better than any other call."""
    NEEDLESS_LONER = "needless loner"
    """A march with partner would win the game."""
    UNGUARDED_LONER = "unguarded loner"
    """Alone at no-trumps, without the lead and with two suits open."""
    POOR_CALL = "poor call"
    """For a partner, a card that is not one of the two best out in its suit."""
    FALSE_SIGNAL = "false signal"
    """A first discard from a suit that he wants led."""
    WASTE = "waste"
    """Another card does the same job for less."""
    REVOKE = "revoke"

    @property
    def misleads(self) -> bool:
        """Whether it promises partner cards that the hand has not got."""
        return self in (Breach.FALSE_SUIT, Breach.FALSE_SUPPORT, Breach.FALSE_JOKER)

    @property
    def of_a_card(self) -> bool:
        return self in (Breach.FALSE_SIGNAL, Breach.WASTE)

    @property
    def yields(self) -> bool:
        """Whether the convention gives way to a move that is clearly better."""
        return self.of_a_card or self in (Breach.OVER_PARTNER, Breach.GAMBLE)


class Estimate(NamedTuple):
    """How a move turns out, on average over the sampled deals."""

    move: Move
    value: float
    """What `expert` plays for, in points: mostly the change in the chance of winning the game."""
    error: float
    """The standard error of `value`, from sampling alone."""
    loss_error: float
    """The standard error of the gap to the best move. Both met the same deals, so it is usually smaller."""
    points: float
    """The seat's points for the deal, less the average of its rivals'."""
    made: float
    """How often the maker, whoever he turns out to be, makes his contract."""
    tricks: float = 0.0
    """The mean tricks of the seat's side."""
    chances: Mapping[str, float] = {}
    """How often the seat's side has the contract and does `make` it or is `euchred`; the others have it, and
    it does `euchre` them or `concede`; it takes a `march` or is `swept`; and it wins the `game`."""
    breach: Breach | None = None
    """The convention that it breaks, if some other move breaks none."""
    measured: bool = True
    """False if the bot has not tried the move. Its figures are then NaN."""
    errors: Mapping[str, float] = {}
    """The standard errors of `points`, `made`, each of the `chances`, and how often the side is `outbid`."""
    plan: tuple[Move, ...] = ()
    """The whole discard, choice of partners or turn that the figures are for, if it takes several moves."""


def unmeasured(move: Move) -> Estimate:
    return Estimate(move, nan, nan, nan, nan, nan, nan, measured=False)


def gap_error(one: Estimate, other: Estimate) -> float:
    """The standard error of the gap in value between two moves."""
    return 0.0 if abs(one.value - other.value) < 1e-9 else hypot(one.loss_error, other.loss_error)


def as_good(best: Estimate, other: Estimate, usual_points: float) -> bool:
    """Whether the samples cannot tell another move from the best, or the gap is too slight to matter."""
    noise = 2 * gap_error(best, other)
    return other.measured and best.value - other.value <= max(noise, _SLIGHT * usual_points)


def by_first_move(choices: Sequence[Estimate]) -> list[Estimate]:
    """From whole choices, an estimate for each move that can begin one: that of the first which it can begin.

    The parts of a choice may come in any order, except that a draw ends it.
    """
    found: dict[Move, Estimate] = {}
    for choice in choices:
        for move in [part for part in choice.plan if part.verb != "draw"] or choice.plan:
            rest = list(choice.plan)
            rest.remove(move)
            found.setdefault(move, choice._replace(move=move, plan=(move, *rest)))
    return list(found.values())
