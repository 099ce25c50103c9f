"""One learner among bots, as a Gymnasium environment. Importing this module registers one for each game."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from bowers.bots.loader import BotLike, bot_factory, checked_move
from bowers.core.errors import BadOptions, IllegalMove
from bowers.core.options import Value
from bowers.core.state import State
from bowers.games import GAMES
from bowers.rl.aec import Environment
from bowers.rl.episodes import one_of, read_start
from bowers.rl.opponents import read_seating

Seen: TypeAlias = dict[str, Any]
_MOST_TRIES = 200


class AmongBots(gymnasium.Env[Seen, Any]):
    """Made by `gymnasium.make`. A step is the learner's move, and then the bots' until his next."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        players: int | None = None,
        preset: str | None = None,
        *,
        bots: str | Sequence[str] = "book",
        seat: int = 0,
        episode: str = "game",
        reward: str = "points",
        max_deals: int = 200,
        illegal: str = "replace",
        render_mode: str | None = None,
        version: int = 2,
        **options: Value,
    ) -> None:
        one_of("illegal", illegal, ("replace", "raise"))
        self._table = Environment(
            game, players, preset, options, episode, reward, max_deals, render_mode, version
        )
        self.seat, self._names = read_seating(self._table.episodes, bots, seat)
        self.render_mode, self._strict = render_mode, illegal == "raise"
        for name in self._names:
            bot_factory(name)
        self._bots: dict[int, BotLike] = {}
        self._agent, self.encoding = self._table.possible_agents[self.seat], self._table.encoding
        self.action_space = self._table.action_space(self._agent)
        self.observation_space = self._table.observation_space(self._agent)
        self._earned = 0.0

    @property
    def game_state(self) -> State:
        return self._table.game_state

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that Stable-Baselines3's MaskablePPO asks for."""
        return self._seen()["action_mask"].astype(np.bool_)  # type: ignore[no-any-return]

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Seen, Seen]:
        """Deal, and play up to the learner's first move. An episode in which he has none is skipped."""
        read_start(self._table.episodes, options)
        super().reset(seed=seed)
        seats = self._table.episodes.options.players
        for _ in range(_MOST_TRIES):
            self._table.reset(seed, options)
            self._bots = {
                (self.seat + away) % seats: bot_factory(name)(int(self.np_random.integers(2**63)))
                for away, name in enumerate(self._names, 1)
            }
            self._earned, seed = 0.0, None
            self._play_bots()
            if not self._ended():
                return self._seen(), {}
        raise BadOptions(f"Seat {self.seat} had no move in {_MOST_TRIES} episodes that began as given.")

    def step(self, action: Any) -> tuple[Seen, float, bool, bool, Seen]:
        if not self._bots or self._ended():
            raise IllegalMove("There is no episode in play. Call reset to begin one.")
        legal = self.game_state.legal
        # Gymnasium's agents and checks expect every action of the space to be taken.
        replaced = self.encoding.move(action) not in legal and not self._strict
        self._play(self.encoding.numbers[legal[self.np_random.integers(len(legal))]] if replaced else action)
        self._play_bots()
        table, earned, self._earned = self._table, self._earned, 0.0
        ends = table.terminations[self._agent], table.truncations[self._agent]
        return self._seen(), earned, *ends, {"illegal": replaced}

    def render(self) -> Any:
        return self._table.render()

    def _seen(self) -> Seen:
        seen = self._table.observe(self._agent)
        if self._ended():
            seen["action_mask"].fill(0)
        return seen

    def _ended(self) -> bool:
        return self._table.terminations[self._agent] or self._table.truncations[self._agent]

    def _play(self, action: int) -> None:
        self._table.step(action)
        self._earned += self._table.rewards[self._agent]

    def _play_bots(self) -> None:
        while not self._ended() and (turn := self.game_state.turn) in self._bots:
            view = self.game_state.view(turn)
            self._play(self.encoding.numbers[checked_move(self._bots[turn], view, lambda: "A bot")])


def _register(game: str) -> str:
    name = f"bowers/{game.title().replace('-', '')}-v2"
    gymnasium.register(name, f"{__name__}:{AmongBots.__name__}", kwargs={"game": game})
    return name


NAMES = tuple(map(_register, GAMES))
