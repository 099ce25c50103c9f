"""Many tables of one card game, stepped at once on the compiled deal."""

import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bowers.core.errors import BadOptions, IllegalMove
from bowers.core.holdings import Layout
from bowers.core.setup import Setup, read_seed
from bowers.core.shuffle import Seed
from bowers.core.state import State, laid_out
from bowers.kernel import coverage
from bowers.kernel.jit.compile_notice import compiling
from bowers.kernel.jit.memory import Words
from bowers.kernel.jit.portable import packed_rules
from bowers.kernel.jit.structs import zeros
from bowers.kernel.rules import PLAIN
from bowers.kernel.seats import NOBODY
from bowers.kernel.translation import Translation, whole_deals
from bowers.rl import batch_kernels as kernels
from bowers.rl import batch_scheme
from bowers.rl.batch_state import MOST_SKIPS, Offer, Table
from bowers.rl.encoding import Encoding
from bowers.rl.episodes import Episodes, read_start, within
from bowers.rl.opponents import Seating, in_kernel
from bowers.system.extras import require
from bowers.system.seeds import derive_seed

MOST_TABLES = 2**20
MOST_THREADS = 1024


class TimeStep(NamedTuple):
    """A row for each table. Where `done`, the first three are the next episode's: see `Tables.info`."""

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    """Who is to move, and so whose observation and mask these are."""
    reward: NDArray[np.float32]
    """A column for each seat."""
    done: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    """Whether it was `max_deals` that ended the episode."""


class Tables:
    """Made by `bowers.rl.vector`."""

    def __init__(
        self,
        episodes: Episodes,
        n: int,
        seed: Seed | None,
        threads: int,
        reuse: bool,
        seating: Seating | None,
    ) -> None:
        reason = coverage.why_not_dealt(episodes.game, episodes.options)
        coverage.refuse(episodes.game, reason, "has no compiled deal. Use bowers.rl.env for it")
        self.num_envs, self.players = within("n", n, 1, MOST_TABLES), episodes.options.players
        self._threads = min(within("threads", threads, 1, MOST_THREADS), self.num_envs)
        self._episodes, self._reuse, self._stalled = episodes, reuse, False
        self._learner = seating.learner if seating else None
        self._bots = [in_kernel(episodes, name) for name in seating.bots] if seating else []
        translation, view = whole_deals(episodes.game, episodes.options), episodes.opening(0).view(None)
        self._rules, self.encoding = packed_rules(translation), Encoding(view, version=2)
        self._scheme, self._places, log_size = batch_scheme.prepared(
            episodes, translation, self.encoding, view
        )
        self._tables, self._offers = zeros(Table, self.num_envs), zeros(Offer, self.num_envs)
        self._logs = np.zeros((self.num_envs, log_size), np.int32)
        self._finals = np.zeros((self.num_envs, self.encoding.size), np.float32)
        self._pool: ThreadPoolExecutor | None = None
        self._buffers: TimeStep | None = None
        self._sow(secrets.randbits(63) if seed is None else seed)
        with compiling("the tables"):
            self.reset()
        self._unplayed = True

    @property
    def metadata(self) -> dict[str, Any]:
        """As Gymnasium's vector environments have it."""
        require("gymnasium", "rl")
        from gymnasium.vector import AutoresetMode

        return {"autoreset_mode": AutoresetMode.SAME_STEP}

    @property
    def _translation(self) -> Translation:
        return whole_deals(self._episodes.game, self._episodes.options)

    def _sow(self, given: Seed) -> None:
        seed = read_seed(given)
        self._seeds, self._chances = (
            np.array([derive_seed(use, number, seed) for number in range(self.num_envs)], np.int64)
            for use in ("table", "sample")
        )
        self._unplayed = True

    def reset(self, seed: Seed | None = None, options: Mapping[str, Any] | None = None) -> TimeStep:
        """Begin an episode at every table. Until the next reset, `options` hold for every episode."""
        start = read_start(self._episodes, options)
        if seed is not None:
            self._sow(seed)
        if self._unplayed:
            self._tables["seed"] = self._seeds
            self._luck = ~self._seeds  # The bots' draws must leave the shuffles alone.
        self._scheme["opening"] = batch_scheme.opening(start, self._translation)
        step = self._advance(np.empty(0, np.int64))
        step.reward.fill(0)
        return step

    def step(self, actions: ArrayLike) -> TimeStep:
        """Make a move at every table. If one is illegal, none is made."""
        self._refuse_if_stalled()
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise IllegalMove(
                f"step takes {self.num_envs:,} whole numbers, one for each table, "
                f"not an array of {given.dtype} with shape {given.shape}."
            )
        # A copy, as the kernel trusts it, and would be compiled again for one that is read-only.
        numbers = given.astype(np.int64)
        table = kernels.first_illegal(self._scheme, self._offers, numbers)
        if table != NOBODY:
            raise IllegalMove(f"Table {table}: {self._refusal(table, int(given[table]))}")
        return self._advance(numbers)

    def info(self) -> dict[str, Any]:
        """The episodes that the last step ended, as Gymnasium's `SAME_STEP` gives them in its `info`.

        It is made only when asked for, so that a learner with no use for it does not pay for the copy.
        """
        seats = self._tables["final_seat"].astype(np.int64)
        ended = seats != NOBODY
        observations = np.full(self.num_envs, None, object)
        for table, observation in zip(np.flatnonzero(ended), self._finals[ended], strict=True):
            observations[table] = observation
        final_info = {"seat": seats, "_seat": ended}
        return {
            "final_obs": observations,
            "_final_obs": ended,
            "final_info": final_info,
            "_final_info": ended,
        }

    def _refusal(self, table: int, action: int) -> str:
        try:
            self.state(table).play(self.encoding.move(action))
        except IllegalMove as error:
            return str(error)
        return f"Action {action} is masked."

    def sample(self) -> Words:
        """A legal action for each table, at random. It has no effect on the shuffles."""
        self._refuse_if_stalled()
        actions = np.empty(self.num_envs, np.int64)
        kernels.pick(self._scheme, self._offers, self._chances, actions)
        return actions

    def teacher(self, bot: str = "instinct") -> Words:
        """For each table, the action that this bot would take in the seat that is to move."""
        self._refuse_if_stalled()
        player, actions = in_kernel(self._episodes, bot), np.empty(self.num_envs, np.int64)
        from bowers.bots.lineup.choosing import lineup_of
        from bowers.rl import batch_bots

        tables = self._rules, self._scheme, self._tables, self._offers
        with compiling("the teacher"):
            self._share_out(batch_bots.teach, (*lineup_of([player]), self._chances, *tables, actions))
        return actions

    def state(self, i: int) -> State:
        """Table i with every card known, from the start of its present deal. Its later deals are its own."""
        i = within("The table", i, 0, self.num_envs - 1)
        table, log, players = self._tables[i], self._logs[i].tolist(), self.players
        game, options, cards = (
            self._episodes.game,
            self._episodes.options,
            self._translation.numberings[PLAIN].cards,
        )
        eldest, dealt, before = int(table["eldest"]), int(table["dealt"]), table["deal"]["before"]
        pack = tuple(cards[number] for number in log[: len(cards)])
        hands, stock = Layout.of(pack, players, game.table.cards_each(options))
        places = [(seat - eldest) % players for seat in range(players)]
        state = laid_out(
            Setup(game, options, derive_seed(int(table["seed"]))),
            Layout(tuple(hands[place] for place in places), stock),
            (eldest - 1) % players,
            tuple(before["scores"][places].tolist()),
            dealt,
            dealt - int(before["number"]),
        )
        for action in log[len(cards) :][: table["moves"]]:
            state = state.play(self.encoding.actions[action])
        return state

    def close(self) -> None:
        """End the threads. A later step would start them again."""
        if self._pool:
            self._pool.shutdown()
        self._pool = None

    def __len__(self) -> int:
        return self.num_envs

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_pool": None, "_buffers": None}

    def _advance(self, actions: Words) -> TimeStep:
        n, self._unplayed = self.num_envs, False
        step = self._buffers or TimeStep(
            np.empty((n, self.encoding.size), np.float32),
            np.empty((n, len(self.encoding.actions)), np.int8),
            np.empty(n, np.int64),
            np.empty((n, self.players), np.float32),
            np.empty(n, np.bool_),
            np.empty(n, np.bool_),
        )
        if self._reuse:
            self._buffers = step
        arrays = (
            self._rules,
            self._scheme,
            self._places,
            self._tables,
            self._offers,
            self._logs,
            actions,
            self._finals,
            *step,
        )
        if self._learner is None:
            self._share_out(kernels.advance, arrays)
            return step
        from bowers.bots.lineup.choosing import lineup_of
        from bowers.rl import batch_bots

        among = self._learner, *lineup_of(self._bots), self._luck
        self._stalled = any(self._share_out(batch_bots.advance, (*among, *arrays)))
        self._refuse_if_stalled()
        return step

    def _refuse_if_stalled(self) -> None:
        if self._stalled:
            raise BadOptions(
                f"Seat {self._learner} had no move in {MOST_SKIPS:,} episodes that began as given. "
                "Call reset with other options."
            )

    def _share_out(self, kernel: Callable[..., Any], arrays: tuple[Any, ...]) -> list[Any]:
        """Run a kernel on a range of the tables in each thread."""
        n = self.num_envs
        if self._threads == 1:
            return [kernel(*arrays, 0, n)]
        self._pool = self._pool or ThreadPoolExecutor(self._threads - 1)
        own, *others = pairwise(n * part // self._threads for part in range(self._threads + 1))
        shares = [self._pool.submit(kernel, *arrays, *share) for share in others]
        return [kernel(*arrays, *own), *(share.result() for share in shares)]
