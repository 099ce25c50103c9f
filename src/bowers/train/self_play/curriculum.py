"""The tables that a network trains at."""

from contextlib import suppress
from random import Random

import numpy as np

from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.options import Options
from bowers.kernel import layout as at
from bowers.kernel.jit.bits import Words

_HOUSES = 40
_NUMBERS = {"lone_march": (2, 4, 5), "loner_euchred": (2, 4)}


def changed(game: Game, options: Options, **changes: bool | int | str) -> Options:
    return game.configure(options.players, options.preset, options.chosen() | changes)


def usual_table(game: Game, players: int) -> Options:
    return game.configure(players, "modern" if "modern" in game.presets else None, {})


def houses(game: Game, players: int, rng: Random) -> list[Options]:
    """Each preset several times over, and presets with a few options changed at random."""
    found: list[Options] = []
    for _ in range(10 * _HOUSES):
        share = rng.choice((0, 0.1, 0.3))
        chosen = {
            name: rng.choice(_NUMBERS.get(name) or option.choices or (False, True))
            for name, option in game.options.items()
            if (name in _NUMBERS or option.choices or option.type == "bool") and rng.random() < share
        }
        chosen.pop("revokes", None)
        if "no_trump" in game.options:  # it changes the play more than all the rest together
            chosen["no_trump"] = rng.random() < 0.6
        with suppress(BadOptions):
            found.append(game.configure(players, rng.choice(list(game.presets)), chosen))
    return found[:_HOUSES]


def scores(rules: Words, unit: int, deals: int, rng: np.random.Generator) -> Words:
    """Scores for deals to begin at, most of them near the end of the game, where they matter."""
    target = int(rules[at.TARGET])
    if rules[at.DEALS] or not target:
        return np.zeros((deals, at.SEATS), np.int64)
    depth = target + rules[at.FLOOR] - unit if rules[at.FLOOR] else target
    short = rng.random((deals, at.SEATS)) ** 1.6 * depth
    drawn = (target - (short // unit + 1) * unit).astype(np.int64)
    return np.ascontiguousarray(drawn[:, np.arange(at.SEATS) % 2]) if rules[at.PAIRED] else drawn
