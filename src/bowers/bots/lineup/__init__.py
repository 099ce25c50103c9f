"""The bots that can play inside a kernel: `random`, and `instinct` with any network and temperament."""

from typing import NamedTuple

from bowers.bots.instinct import weights
from bowers.bots.temperament import leaning_of, parted
from bowers.core.game import Game
from bowers.core.options import Options


class Player(NamedTuple):
    network: weights.Weights | None
    """None plays at random."""
    leaning: int = 0


def compiled_player(name: str, game: Game, options: Options) -> Player | None:
    """A shipped bot as a kernel plays it, or None if it plays only in Python."""
    level, temperament = parted(name)
    if level == "instinct":
        return Player(weights.shipped(weights.trained_for(game, options)), leaning_of(temperament))
    return Player(None) if name == "random" else None
