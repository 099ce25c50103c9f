"""Learning environments. All but `vector` need the library that they are for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bowers.core.errors import BadOptions
from bowers.core.options import Value
from bowers.rl.encoding import VERSION, Encoding
from bowers.rl.episodes import one_of, read_episodes
from bowers.system.extras import require

if TYPE_CHECKING:
    from bowers.rl.aec import Environment
    from bowers.rl.batch import Tables

__all__ = ["VERSION", "Encoding", "env", "register_with_gymnasium", "register_with_open_spiel", "vector"]


def env(
    game: str,
    players: int | None = None,
    preset: str | None = None,
    *,
    episode: str = "game",
    reward: str = "points",
    max_deals: int = 200,
    render_mode: str | None = None,
    version: int = VERSION,
    **options: Value,
) -> Environment:
    """A PettingZoo AEC environment, whose episode is a whole "game" or one "deal"."""
    require("pettingzoo", "rl")
    from bowers.rl.aec import Environment

    return Environment(game, players, preset, options, episode, reward, max_deals, render_mode, version)


def vector(
    game: str,
    n: int,
    players: int | None = None,
    preset: str | None = None,
    seed: int | str | None = None,
    *,
    bots: str | Sequence[str] | None = None,
    seat: int = 0,
    episode: str = "deal",
    reward: str = "points",
    max_deals: int = 200,
    threads: int = 1,
    reuse: bool = False,
    version: int = 2,
    **options: Value,
) -> Tables:
    """`n` tables of a card game, stepped at once. With `reuse`, a step overwrites the last one's arrays.

    With `bots`, the learner has one `seat` at each table, and they have the rest.
    """
    one_of("A vector's version", version, (2,))
    episodes = read_episodes(game, players, preset, options, episode, reward, max_deals)
    if bots is None and seat != 0:
        raise BadOptions("seat is the learner's place among bots, so give bots too.")
    from bowers.rl.batch import Tables
    from bowers.rl.opponents import read_seating

    seating = None if bots is None else read_seating(episodes, bots, seat)
    return Tables(episodes, n, seed, threads, reuse, seating)


def register_with_gymnasium() -> list[str]:
    """Make each game, for one learner among bots, known to `gymnasium.make`, and give their ids."""
    require("pettingzoo", "rl")
    from bowers.rl.gym import NAMES

    return list(NAMES)


def register_with_open_spiel() -> list[str]:
    """Make one deal of each card game loadable by `pyspiel.load_game`, and give their names."""
    require("pyspiel", "openspiel")
    from bowers.rl.open_spiel import NAMES

    return list(NAMES)
