"""One deal, or one whole game, played at two tables with the bots in each other's seats."""

import random
import threading
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple, TypeAlias

from bowers.arena.entrants import Entrant, members, name_of, seated
from bowers.bots import is_bot
from bowers.bots.loader import BotFault, after_its_move, bot_factory
from bowers.core.options import Options
from bowers.core.shuffle import Seed
from bowers.core.state import State
from bowers.core.words import quoted
from bowers.games import new
from bowers.system.seeds import derive_seed

Pairing: TypeAlias = tuple[int, int]
"""The places of two of a match's entrants."""

MOST_DEALS = 200
"""Two bots that always overbid never finish a game of five hundred."""
MOST_MOVES = 100_000

# A cluster's worker may have several threads, and they would share the `random` module.
_using_random = threading.Lock()


class Trial(NamedTuple):
    kind: str
    """Either "deal" or "game"."""
    number: int
    pairing: Pairing = (0, 1)


class TrialResult(NamedTuple):
    value: Fraction
    """For the first entrant, over the two tables: its margin in a deal, or its share of a game."""
    unfinished: int = 0
    scores: tuple[int, ...] = ()
    """Each seat's at the first table, and then at the second."""


@dataclass(frozen=True)
class Match:
    """Every entrant meets every other, on the same cards."""

    game: str
    options: Options
    entrants: tuple[Entrant, ...]
    seed: Seed

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(name for entrant in self.entrants for name in members(entrant)))

    @property
    def names(self) -> list[str]:
        return list(map(name_of, self.entrants))

    @property
    def pairings(self) -> list[Pairing]:
        return list(combinations(range(len(self.entrants)), 2))

    def start(self, trial: Trial) -> State:
        rules, seed = self.options, f"{self.seed}/{trial.kind}/{trial.number}"
        chosen = rules.chosen()
        if trial.kind == "deal" and "deals" in chosen:
            chosen["deals"] = 1  # So that a bot which plays to the score knows that only this deal counts.
        return new(self.game, rules.players, rules.preset, seed, names=None, **chosen)

    def tables(self, trial: Trial, start: State) -> Iterator[tuple[set[int], list[str]]]:
        """For each of the two: the first entrant's seats, and every seat's bot."""
        first, second = (seated(self.entrants[number], start) for number in trial.pairing)
        for ours in seatings(start):
            yield ours, [(first if seat in ours else second)[seat] for seat in range(start.players)]

    def play(self, trial: Trial) -> TrialResult:
        """The outcome depends on the match and the trial alone, so trials can be played anywhere."""
        start, value, unfinished, scores = self.start(trial), Fraction(0), 0, list[int]()
        for ours, names in self.tables(trial, start):
            with nullcontext() if all(map(is_bot, names)) else _using_random:
                end = _played(start, names)
            scores += end.scores
            if trial.kind == "deal":
                value += margin(end.scores, ours)
            else:
                value += share(end, ours)
                unfinished += not end.over
        return TrialResult(value / 2, unfinished, tuple(scores))


def seatings(start: State) -> tuple[set[int], set[int]]:
    """The first bot's seats at each table: half the teams, drawn by lot, and then the rest."""
    teams = sorted(
        start.view(None).table.teams, key=lambda team: derive_seed(start.seed, "lot", team[0], size=4)
    )
    half = {seat for team in teams[: len(teams) // 2] for seat in team}
    return half, set(range(start.players)) - half


def margin(scores: Sequence[int], ours: set[int]) -> Fraction:
    """Our seats' mean score, less the others'."""
    mine = sum(scores[seat] for seat in ours)
    return Fraction(mine, len(ours)) - Fraction(sum(scores) - mine, len(scores) - len(ours))


def share(end: State, ours: set[int]) -> Fraction:
    """How much of the win is ours. A game that nobody won is shared by everyone."""
    winners = end.winners or range(end.players)
    return Fraction(len(ours.intersection(winners)), len(winners))


def _played(state: State, names: Sequence[str]) -> State:
    # A seat has the same luck at both tables, so that a bot against itself plays the same game twice.
    random.seed(derive_seed(state.seed, "luck", size=4))
    players = [
        bot_factory(name)(derive_seed(state.seed, "bot", seat, size=4)) for seat, name in enumerate(names)
    ]
    for _ in range(MOST_MOVES):
        if state.turn is None or state.deal > MOST_DEALS:
            return state
        state = after_its_move(state, players[state.turn], names[state.turn])
    raise BotFault(f"The game with seed {quoted(state.seed)} was not over after {MOST_MOVES:,} moves.")
