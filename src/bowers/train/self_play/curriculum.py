"""The tables that a network trains at."""

from contextlib import suppress
from functools import cache
from math import gcd
from random import Random

import numpy as np

from bowers.bots.instinct.weights import TrainedFor, trained_for
from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.options import Options
from bowers.games import GAMES
from bowers.kernel.jit.structs import Structs, zeros
from bowers.kernel.rules import Rules
from bowers.kernel.state import Standing

_HOUSES = 40
_EARLY_SHARE = 0.25
_NUMBERS = {"lone_march": (2, 4, 5), "loner_euchred": (2, 4)}


def changed(game: Game, options: Options, **changes: bool | int | str) -> Options:
    return game.configure(options.players, options.preset, options.chosen() | changes)


def usual_table(table: TrainedFor) -> Options:
    game = GAMES[table.game]
    return game.configure(table.players, "double" if table.packs == 2 else game.usual_preset, {})


@cache
def presets(table: TrainedFor) -> list[Options]:
    """The rules that people choose by name, at each way of seating the table."""
    game, found = GAMES[table.game], []
    for preset in game.presets:
        for chosen in ({}, {"three_pairs": True}):
            with suppress(BadOptions):
                found.append(game.configure(table.players, preset, chosen))
    return [options for options in found if trained_for(game, options) == table]


def houses(table: TrainedFor, rng: Random) -> list[Options]:
    """Each preset several times over, and presets with a few options changed at random."""
    game, found = GAMES[table.game], []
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
        if "signals" in game.options and table.players in (4, 6):  # the page's usual game has them
            chosen["signals"] = rng.random() < 0.6
        if "three_pairs" in game.options and table.players == 6:  # likewise
            chosen["three_pairs"] = rng.random() < 0.8
        with suppress(BadOptions):
            found.append(
                game.configure(table.players, rng.choice([*game.presets, game.usual_preset]), chosen)
            )
    return [options for options in found if trained_for(game, options) == table][:_HOUSES]


def standings(rules: Rules, deals: int, rng: np.random.Generator) -> Structs:
    """Scores for deals to begin at: any that a game may reach, but most of them near its end or its start."""
    drawn = zeros(Standing, deals)
    drawn["number"] = 1
    if rules.target and not rules.deals:
        gains = [gain for scoring in rules.scorings for gain in (*scoring.makers, *scoring.adversaries)]
        unit, falls = gcd(*gains), min(gains) < 0
        top = rules.target * 1.1 if rules.by_contract else rules.target
        bottom = -(rules.floor or rules.target) if falls else -unit
        scores = top - rng.random((deals, rules.sides)) ** 1.4 * (top - bottom)
        early = rng.random((deals, 1)) < _EARLY_SHARE
        scores = np.where(early, scores * rng.random((deals, 1)), scores)
        scores = np.clip(np.ceil(scores / unit) * unit, bottom + unit, top - unit)
        drawn["scores"][:, : rules.players] = scores[:, np.arange(rules.players) % rules.sides]
    return drawn
