"""Having bots play a data set's deals: on the kernel if it has them all, and otherwise in Python."""

import random
import threading
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial

import pyarrow as pa

from bowers.bots import loader
from bowers.bots.lineup import Player
from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.options import Options, whole_number
from bowers.core.setup import Setup, read_seed
from bowers.core.shuffle import Seed
from bowers.core.state import State, laid_out
from bowers.core.words import quoted
from bowers.data import columns
from bowers.data.columns import BY_DEAL, Part
from bowers.data.rows import Row, rows_of
from bowers.games import GAMES
from bowers.kernel.translation import has_whole_deals
from bowers.system.executor import in_order
from bowers.system.seeds import derive_seed

MOST_DEALS = 10**12
_MOST_MOVES = 100_000
_IN_PYTHON, _COMPILED_DEALS, _COMPILED_DECISIONS = 8, 4096, 512
"""The deals in one task."""

# A cluster's worker may have several threads, and a user's bots would share the `random` module.
_using_random = threading.Lock()


@dataclass(frozen=True)
class Plan:
    """Deal n has the cards and the dealer of deal n in a game with this seed, but is a game to itself."""

    game: str
    options: Options
    bots: tuple[str, ...]
    """For each seat."""
    seed: Seed
    by: str
    is_compiled: bool

    @staticmethod
    def checked(
        game: Game, options: Options, bots: Sequence[str], seed: Seed, by: str, may_compile: bool
    ) -> "Plan":
        if not 1 <= len(bots) <= options.players:
            raise BadOptions(f"Name 1 to {options.players} bots, not {len(bots)}.")
        names = tuple(loader.spelt(bots[seat % len(bots)]) for seat in range(options.players))
        if "deals" in options.chosen():  # So that a bot which plays to the score knows that only this counts.
            options = game.configure(options.players, options.preset, options.chosen() | {"deals": 1})
        may_compile = may_compile and game.table.has_tricks and has_whole_deals(game, options)
        in_kernel = [may_compile and loader.compiled_bot(name, game, options) for name in names]
        return Plan(game.name, options, names, read_seed(seed), columns.read_by(by), all(in_kernel))

    @property
    def schema(self) -> pa.Schema:
        return columns.schema_of(self.by, self.options.players)

    @property
    def setup(self) -> Setup:
        return Setup(GAMES[self.game], self.options, self.seed, self.bots)

    @property
    def source(self) -> str:
        return f"seed {self.seed}"

    def players(self) -> list[Player]:
        found = (loader.compiled_bot(name, GAMES[self.game], self.options) for name in self.bots)
        return [player for player in found if player]

    def opening(self, number: int) -> State:
        setup, players = self.setup, self.options.players
        first_dealer, _ = setup.game.table.cut(self.options, self.seed)
        return laid_out(setup, setup.layout(number), (first_dealer + number - 1) % players, (0,) * players)


def play(
    plan: Plan, first: int, deals: int, workers: int | None, scheduler: str | None
) -> Generator[Part, None, None]:
    """The rows depend on the plan and each deal's number alone, so they can be played anywhere."""
    for name, given in (("first", first), ("deals", deals)):
        if whole_number(given) is None or not 1 <= given <= MOST_DEALS:
            raise BadOptions(f"{name} must be a whole number from 1 to {MOST_DEALS:,}, not {quoted(given)}.")
    compiled_size = _COMPILED_DEALS if plan.by == BY_DEAL else _COMPILED_DECISIONS
    size, end = compiled_size if plan.is_compiled else _IN_PYTHON, first + deals
    tasks = (range(start, min(start + size, end)) for start in range(first, end, size))
    return in_order(
        partial(_play_part, plan),
        tasks,
        1 if deals <= size and scheduler is None else workers,
        scheduler,
        processes=not plan.is_compiled,
        doing="playing the deals",
        user_files=partial(loader.files_of, plan.bots),
    )


def _play_part(plan: Plan, numbers: range) -> Part:
    if plan.is_compiled:
        from bowers.data.compiled import Dealing

        dealing = Dealing(plan.setup, plan.players(), plan.source, numbers)
        return Part(dealing.table(plan.by, plan.schema), len(numbers))
    with _using_random:
        rows = [row for number in numbers for row in _in_python(plan, number)]
    return Part(columns.table_of(rows, plan.schema), len(numbers))


def _in_python(plan: Plan, number: int) -> list[Row]:
    state = plan.opening(number)
    if any(map(loader.is_class, plan.bots)):
        random.seed(derive_seed(plan.seed, number, "luck", size=4))
    seeds = (derive_seed(plan.seed, number, seat, size=4) for seat in range(state.players))
    bots = [loader.bot_factory(name)(seed) for name, seed in zip(plan.bots, seeds, strict=True)]
    for _ in range(_MOST_MOVES):
        if (seat := state.turn) is None or state.deal > 1:
            return [row | {"deal": number} for row in rows_of(state, plan.source, plan.by, deals=1)]
        who = f"{plan.bots[seat]}, in seat {seat} of deal {number},"
        state = state.play(loader.checked_move(bots[seat], state.view(seat), who.__str__))
    raise loader.BotFault(f"Deal {number} was not over after {_MOST_MOVES:,} moves.")
