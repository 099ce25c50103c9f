"""Learning environments. `env` needs PettingZoo, and `register_with_open_spiel` needs OpenSpiel."""

from __future__ import annotations

import importlib.util
from typing import TYPE_CHECKING

from bowers.core.errors import BowersError
from bowers.core.options import Value
from bowers.rl.encoding import VERSION, Encoding

if TYPE_CHECKING:
    from bowers.rl.aec import Environment

__all__ = ["VERSION", "Encoding", "env", "register_with_open_spiel"]


def _require(module: str, extra: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise BowersError(f'This needs {module}. In a clone of Bowers, run: pip install ".[{extra}]"')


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
    _require("pettingzoo", "rl")
    from bowers.rl.aec import Environment

    return Environment(game, players, preset, options, episode, reward, max_deals, render_mode, version)


def register_with_open_spiel() -> list[str]:
    """Make one deal of each card game loadable by `pyspiel.load_game`, and give their names."""
    _require("pyspiel", "openspiel")
    from bowers.rl.open_spiel import NAMES

    return list(NAMES)
