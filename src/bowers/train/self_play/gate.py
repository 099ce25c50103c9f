"""What a new network must show before it takes an old one's place."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

import numpy as np

from bowers.bots import conventions
from bowers.bots.base import Bot
from bowers.bots.conventions import Shows
from bowers.bots.instinct import Instinct, compiled
from bowers.bots.instinct.weights import Weights
from bowers.core.cards import JOKER
from bowers.core.contract import FAILED, MADE
from bowers.core.options import Options
from bowers.core.state import State
from bowers.core.table import Kind
from bowers.games import GAMES, new
from bowers.kernel.jit.portable import packed_rules
from bowers.kernel.translation import whole_deals
from bowers.system.seeds import derive_seed
from bowers.train.self_play import actor, curriculum

PROMISES = {
    "new suits held": 0.98,
    "raises supported": 0.98,
    "joker signals true": 1.0,
    "jokers shown": 0.5,
    "misères made": 0.5,
    "contracts made": 0.5,
}
"""The least share of each. The last two depend on luck, which is allowed for."""
DEALS = 100_000
"""Duplicate deals for a full judgment."""
_AUDITED = 200


class GateResult(NamedTuple):
    margin: float
    """Points a deal over the old network, in duplicate deals."""
    half_width: float
    """Half the width of its 95% interval."""
    kept: dict[str, tuple[int, int]]
    """For each of the PROMISES that came up: how often it was kept, and out of how many."""

    def faults(self) -> Iterator[str]:
        if self.margin - self.half_width <= 0:
            yield "it is not clearly stronger than the network that it would replace"
        for promise, (kept, times) in self.kept.items():
            least = PROMISES[promise]
            allowance = 2 * sqrt(least * (1 - least) / times) if promise.endswith("made") else 0
            if kept / times < least - allowance:
                yield f"{promise} were only {kept} of {times}"


def judge(network: Weights, old: Weights, options: Options, seed: int | str, deals: int) -> GateResult:
    """On deals that training does not use."""
    game = network.table.game
    players = actor.Players(compiled.rows_of(network), network.is_deep, compiled.rows_of(old), old.is_deep)
    kept = audit(Instinct(0, network), game, options, seed, min(deals, _AUDITED))
    return GateResult(*margin(players, game, options, derive_seed(seed, "gate"), deals), kept)


def margin(players: actor.Players, game: str, options: Options, seed: int, deals: int) -> tuple[float, float]:
    """Points a deal for ours over the rival, in duplicate deals, and half the width of its 95% interval."""
    table = whole_deals(GAMES[game], curriculum.changed(GAMES[game], options, deals=1))
    margins = np.zeros(deals, np.float32)
    actor.duplicate(packed_rules(table), players, seed, margins)
    return float(margins.mean()), float(1.96 * margins.std() / sqrt(deals))


def audit(bot: Bot, game: str, options: Options, seed: int | str, deals: int) -> dict[str, tuple[int, int]]:
    """Seat a bot all round a table of the reference rules, and count how often it keeps each promise."""
    counts: Counter[tuple[str, bool]] = Counter()
    for number in range(deals):
        chosen = options.chosen() | {"deals": 1}
        state = new(game, options.players, options.preset, f"{seed}/audit/{number}", names=None, **chosen)
        counts.update(_promises(bot, state))
    kept = {name: (counts[name, True], counts[name, True] + counts[name, False]) for name in PROMISES}
    return {name: pair for name, pair in kept.items() if pair[1]}


def _promises(bot: Bot, state: State) -> Iterator[tuple[str, bool]]:
    names = {
        Shows.SUIT: "new suits held",
        Shows.SUPPORT: "raises supported",
        Shows.JOKER: "joker signals true",
    }
    while state.turn is not None and state.deal == 1:
        view = state.view(state.turn)
        move = bot.choose(view)
        shown = conventions.would_show(view) if view.kind is Kind.BID else {}
        if move in shown and (shows := shown[move].shows):
            yield names[shows], conventions.is_true(view, shown[move], view.held)
        if shown and JOKER in view.held and (signal := conventions.joker_signal(view)):
            yield "jokers shown", move == signal
        state = state.play(move)
    end = state.closing_view(None, 1)
    if end and end.contract and end.outcome and end.outcome.kind in (MADE.kind, FAILED.kind):
        yield "misères made" if end.contract.misere else "contracts made", end.outcome.kind == MADE.kind
