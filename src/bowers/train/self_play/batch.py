"""One worker's share of self-play, from which the learner takes one step."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from bowers.bots.expert.match_equity import Equity
from bowers.bots.expert.trials import equity_table
from bowers.bots.instinct import chances, weights
from bowers.bots.instinct.weights import TrainedFor, trained_for
from bowers.core.options import Options
from bowers.games import GAMES
from bowers.kernel.jit.portable import packed_rules
from bowers.kernel.jit.structs import Structs, zeros
from bowers.kernel.translation import Translation, whole_deals
from bowers.train.self_play import actor, curriculum
from bowers.train.self_play.actor import Players
from bowers.train.self_play.examples import Examples, room_for, trimmed

_TABLES = 8
"""A batch is played under so many sets of rules, each drawn afresh."""
_HOUSE_SHARE, _WHOLE_GAME_SHARE, _OTHER_TARGET_SHARE = 0.3, 0.5, 0.2
_PRESET_SHARE = 0.6
"""Of the deals for the chances, which differ more between presets than the moves do."""
_EPSILON, _FIRST_EPSILON = 0.025, 0.25
_WARM_UP = 0.1
"""For this share of a run, a network that knows no chances of the game plays only for points."""


@dataclass(frozen=True)
class Batch:
    game: str
    options: Options
    every_house: bool
    """Whether to train on other house rules too."""
    deals: int
    progress: float
    """How much of the whole run is done."""
    untrained: bool
    knows_chances: bool
    """These two are of the network that the run began with."""
    has_rival: bool
    seed: int


@lru_cache(maxsize=4)
def _houses(table: TrainedFor) -> list[Options]:
    return curriculum.houses(table, Random(table.game))


@lru_cache(maxsize=2048)
def _table(game: str, options: Options, **changes: bool | int) -> Translation:
    return whole_deals(GAMES[game], curriculum.changed(GAMES[game], options, **changes))


def _some_options(batch: Batch, rng: np.random.Generator) -> Options:
    if not batch.every_house:
        return batch.options
    houses = _houses(trained_for(GAMES[batch.game], batch.options))
    return houses[rng.integers(len(houses))] if rng.random() < _HOUSE_SHARE else batch.options


def _some_game(batch: Batch, rng: np.random.Generator) -> Translation:
    """A table at which whole games are played. Only learnt chances hold under any house's rules."""
    own = _table(batch.game, batch.options)
    if not chances.are_learnt(own.rules):
        return own
    options = _some_options(batch, rng)
    if batch.every_house and rng.random() < _OTHER_TARGET_SHARE:
        most = chances.MOST_BANDS_TO_WIN * chances.band(own.rules)
        return _table(batch.game, options, target=most * int(rng.integers(2, 9)) // 8)
    return _table(batch.game, options)


def _equity(batch: Batch, table: Translation) -> Structs:
    if table.rules.deals == 1 or chances.are_learnt(table.rules):
        equity = zeros(Equity, 1)
        equity["learnt"] = True
        return equity
    return equity_table(table, weights.shipped(trained_for(GAMES[batch.game], batch.options)))


def play(batch: Batch, players: Players) -> Examples:
    rng, own, deals = (
        np.random.default_rng(batch.seed),
        _table(batch.game, batch.options),
        -(-batch.deals // _TABLES),
    )
    learns_chances = chances.are_learnt(own.rules) and not batch.has_rival
    ready = batch.progress > _WARM_UP or not (batch.untrained or (learns_chances and not batch.knows_chances))
    epsilon = _EPSILON + _FIRST_EPSILON * (1 - batch.progress) ** 8 * batch.untrained
    # A deal in earnest has no rollouts, so it is cheap unless the network is deep.
    in_earnest = learns_chances * deals * (1 if players.ours_is_deep else 4)
    examples = room_for(_TABLES * (deals * own.rules.players * (own.rules.hand_size + 2) + in_earnest))
    for _ in range(_TABLES):
        for_the_game = ready and not own.rules.deals and rng.random() < _WHOLE_GAME_SHARE
        table = (
            _some_game(batch, rng) if for_the_game else _table(batch.game, _some_options(batch, rng), deals=1)
        )
        standings, seed = curriculum.standings(table.rules, deals, rng), int(rng.integers(2**62))
        rules, equity = packed_rules(table), _equity(batch, table)
        actor.learn_moves(rules, equity, players, batch.has_rival, standings, seed, epsilon, examples)
        if in_earnest:
            _add_chances(batch, players, in_earnest, rng, examples)
    return trimmed(examples)


def play_for_chances(batch: Batch, players: Players) -> Examples:
    """Examples of the chance of the game alone."""
    rng, deals = np.random.default_rng(batch.seed), -(-batch.deals // _TABLES)
    examples = room_for(2 * _TABLES * deals)
    for _ in range(_TABLES):
        _add_chances(batch, players, deals, rng, examples)
    return trimmed(examples)


def _add_chances(
    batch: Batch, players: Players, deals: int, rng: np.random.Generator, examples: Examples
) -> None:
    if batch.every_house and rng.random() < _PRESET_SHARE:
        presets = curriculum.presets(trained_for(GAMES[batch.game], batch.options))
        table = _table(batch.game, presets[rng.integers(len(presets))])
    else:
        table = _some_game(batch, rng)
    if chances.are_learnt(table.rules):
        standings, seed = curriculum.standings(table.rules, deals, rng), int(rng.integers(2**62))
        actor.learn_chances(packed_rules(table), players, standings, seed, examples)
