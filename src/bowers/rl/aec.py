"""The PettingZoo environment."""

import secrets
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from bowers.core.errors import IllegalMove
from bowers.core.options import Value
from bowers.core.setup import read_seed
from bowers.core.shuffle import Seed
from bowers.core.state import State
from bowers.core.table import margins
from bowers.rl.encoding import Encoding
from bowers.rl.episodes import Start, one_of, read_episodes, read_start
from bowers.rl.observer import Vector


class Environment(AECEnv):  # type: ignore[misc]
    """Made by `bowers.rl.env`."""

    def __init__(
        self,
        game: str,
        players: int | None,
        preset: str | None,
        options: Mapping[str, Value],
        episode: str,
        reward: str,
        max_deals: int,
        render_mode: str | None,
        version: int,
    ) -> None:
        super().__init__()
        one_of("render_mode", render_mode, ("ansi", "human", None))
        self.episodes = episodes = read_episodes(game, players, preset, options, episode, reward, max_deals)
        self.render_mode = render_mode
        self._seed: Seed = secrets.randbits(63)
        self._episode = 0
        self.game_state = episodes.opening(0)
        """The whole State, for records and for looking over shoulders. Agents get `observe`."""
        self.encoding = Encoding(self.game_state.view(None), version)
        self._teams = self.game_state.view(None).table.teams

        name = f"bowers_{episodes.game.name.replace('-', '_')}_v{version}"
        self.metadata = {"name": name, "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(episodes.options.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        actions, (low, high) = len(self.encoding.actions), self.encoding.bounds()
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(np.tile(low, len(self._seats)), np.tile(high, len(self._seats)))
        self.reset()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal as `bowers.new` would from the seed; without one, go on to the next game of the last seed.

        `options` may give the `hands`, `stock`, `dealer` and `scores` of this episode. The rules stay.
        """
        # PettingZoo's own test passes an option that means nothing.
        start = read_start(self.episodes, options, lenient=True)
        self._seed, self._episode = (self._seed, self._episode + 1) if seed is None else (read_seed(seed), 0)
        while (state := self._dealt(start)).over:  # A turned king can win a game of écarté unplayed.
            self._episode += 1
        self.game_state = state
        agents = self.agents = self.possible_agents[:]
        self.rewards, self._cumulative_rewards = dict.fromkeys(agents, 0.0), dict.fromkeys(agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(agents, False), dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self.agent_selection = agents[self.game_state.turn or 0]
        self._paid, self._paying = start.scores or (0,) * len(agents), False

    def _dealt(self, start: Start) -> State:
        return self.episodes.opening(f"{self._seed}/{self._episode}" if self._episode else self._seed, start)

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.game_state.view(self._seats[agent])
        return {"observation": self.encoding.observe(view), "action_mask": self.encoding.mask(view)}

    def state(self) -> Vector:
        """Every seat's observation, end to end, for a critic that may see them all."""
        return np.concatenate([self.observe(agent)["observation"] for agent in self.possible_agents])

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if not self.agents:
            raise IllegalMove("The episode is over. Call reset to begin another.")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        state = self.game_state = self.game_state.play(self.encoding.move(action))
        self._cumulative_rewards[agent] = 0.0
        if self._paying:
            self.rewards, self._paying = dict.fromkeys(self.agents, 0.0), False
        turn = state.turn
        if turn is None or state.scores != self._paid:
            self._pay(state)
        if turn is None:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[turn]
            if state.deal > self.episodes.max_deals:
                self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def _pay(self, state: State) -> None:
        if self.episodes.for_wins:
            gains = [seat in state.winners for seat in range(state.players)]
            paid = margins(gains, self._teams)
        else:
            paid = margins(
                [now - then for now, then in zip(state.scores, self._paid, strict=True)], self._teams
            )
        self.rewards, self._paid, self._paying = dict(zip(self.agents, paid, strict=True)), state.scores, True
        self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game_state, end="\n\n")
        return str(self.game_state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
