"""The bots that a learner sits among."""

from collections.abc import Sequence
from typing import NamedTuple

from bowers.bots.lineup import Player
from bowers.bots.loader import compiled_bot
from bowers.core.errors import BadOptions
from bowers.core.words import quoted
from bowers.rl.episodes import Episodes, within


class Seating(NamedTuple):
    learner: int
    bots: tuple[str, ...]
    """From his left."""


def read_seating(episodes: Episodes, bots: object, seat: object) -> Seating:
    others = episodes.options.players - 1
    names = [bots] * others if isinstance(bots, str) else bots
    if not isinstance(names, Sequence) or len(names) != others:
        given = len(names) if isinstance(names, Sequence) else quoted(bots)
        raise BadOptions(f"bots must be a name, or {others} from the learner's left, not {given}.")
    return Seating(within("seat", seat, 0, others), tuple(map(str, names)))


def in_kernel(episodes: Episodes, name: str) -> Player:
    player = compiled_bot(str(name), episodes.game, episodes.options)
    if player is None:
        raise BadOptions(
            f"{quoted(name)} plays only in Python, as in the Gymnasium environment. "
            "A vector takes random, instinct with any temperament, or a FILE.net."
        )
    return player
