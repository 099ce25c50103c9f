"""Whole games between bots, and their totals."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from bowers.bots.loader import after_its_move, bot_factory
from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.options import Options
from bowers.core.shuffle import Seed
from bowers.core.state import deals_of
from bowers.games import new
from bowers.system.seeds import derive_seed


class Simulation:
    """Game n is dealt from the seed "{seed}/{n}", so any one of them can be played again."""

    def __init__(self, game: Game, options: Options, bots: Sequence[str], seed: Seed, max_deals: int) -> None:
        if not 1 <= len(bots) <= options.players:
            raise BadOptions(f"Name 1 to {options.players} bots, not {len(bots)}.")
        self.game, self.options, self.seed, self.max_deals = game, options, seed, max_deals
        self.names = [bots[seat % len(bots)] for seat in range(options.players)]
        self.bots = [bot_factory(name)(f"{seed}/{seat}") for seat, name in enumerate(self.names)]
        random.seed(derive_seed(seed, "luck", size=4))  # A user's bot may draw from it.
        self.totals: Counter[str] = Counter()
        self.awards: Counter[str] = Counter()
        self.wins = [0] * options.players
        self.points = [0] * options.players

    def play_game(self) -> None:
        options, seed = self.options, f"{self.seed}/{self.totals['games'] + 1}"
        state = new(self.game.name, options.players, options.preset, seed, names=None, **options.chosen())
        while state.turn is not None and state.deal <= self.max_deals:
            state = after_its_move(state, self.bots[state.turn], self.names[state.turn])
        finished = [table for table, _ in deals_of(state) if table.finished]
        self.totals.update(games=1, unfinished=not state.over, deals=len(finished), moves=len(state.moves))
        for table in finished:
            self.awards.update(table.feats or ["everyone passed"])
        for seat, score in enumerate(state.scores):
            self.wins[seat] += seat in state.winners
            self.points[seat] += score

    def report(self) -> dict[str, Any]:
        games = self.totals["games"]
        return {
            "game": self.game.name,
            "players": self.options.players,
            "preset": self.options.preset,
            "options": self.options.chosen(),
            "seed": self.seed,
            **{total: int(self.totals[total]) for total in ("games", "unfinished", "deals", "moves")},
            "bots": self.names,
            "wins": self.wins,
            "mean_scores": [points / max(1, games) for points in self.points],
            "outcomes": dict(sorted(self.awards.items(), key=lambda item: (-item[1], item[0]))),
        }
