"""From a View to a value for each legal move."""

import functools
from itertools import combinations

import numpy as np

from bowers.bots.ecarte.lookahead import SeenDeal, Trials
from bowers.bots.ecarte.pack import Pack
from bowers.bots.ecarte.playout import CHANGE, OUTCOMES, PLAY
from bowers.bots.ecarte.strategy import Strategy, load
from bowers.bots.ecarte.utility import MatchEquity, utility_at
from bowers.bots.estimate import Estimate, by_first_move
from bowers.core.view import View
from bowers.games.ecarte import DRAW, REFUSE, STAND, Ecarte

_ELDER_MAKES_THREE = np.arange(OUTCOMES) >> 1 & 1


@functools.lru_cache(maxsize=2)
def equity_of(strategy: Strategy) -> MatchEquity:
    return MatchEquity(strategy.outcomes)


def assess(view: View, samples: int = 2000, seed: int = 0) -> list[Estimate]:
    """An estimate for each legal move before the play, beginning with the strategy's own.

    A value is the chance of winning the game, scaled so that the odd trick is worth +1 or -1, or else points.
    """
    choices = assess_whole(view, samples, seed)
    # Cards are discarded one at a time, so a discard is worth the best set that it belongs to.
    return [each._replace(plan=()) for each in by_first_move(choices)] if choices[0].plan else choices


def assess_whole(view: View, samples: int, seed: int) -> list[Estimate]:
    """As `assess`, but in the exchange there is an estimate for each set of cards, with its `plan`."""
    table, strategy = view.table, load()
    assert isinstance(table, Ecarte)
    pack = Pack(table.ranking, table.turn_up)
    position, is_exchange = _position(view, table, pack, strategy), view.phase == "exchange"
    if is_exchange:
        discards = sorted(set(view.legal) - {DRAW}, key=lambda move: (table.ranking.height[move.card], move))
        plans = {
            kept: (*(move for move in discards if not kept & pack.bit[move.card]), DRAW)
            for kept in _keeps(view, table, pack)
        }
    else:
        plans = {PLAY if move in (STAND, REFUSE) else CHANGE: (move,) for move in view.legal}
    trials = Trials(
        strategy, position, list(plans), max(2, samples // 2 if is_exchange else 2 * samples), seed
    )
    best = max(plans, key=lambda choice: trials.value(choice)[0])

    def estimate(choice: int) -> Estimate:
        chances = _chances(trials, position, choice)
        figures = {
            "points": trials.points(choice),
            "made": trials.mean(_ELDER_MAKES_THREE, choice),
            **chances,
        }
        return Estimate(
            plans[choice][0],
            *trials.value(choice),
            loss_error=trials.value(choice, best)[1],
            points=figures["points"][0],
            made=figures["made"][0],
            chances={name: mean for name, (mean, _) in chances.items()},
            errors={name: error for name, (_, error) in figures.items()},
            plan=plans[choice] if is_exchange else (),
        )

    return list(map(estimate, trials.ranked()))


def _chances(trials: Trials, position: SeenDeal, choice: int) -> dict[str, tuple[float, float]]:
    """Each with its error. Nobody has a contract, so to `make` is to take the point."""
    of_the_elder = {
        "make": _ELDER_MAKES_THREE,
        "concede": 1 - _ELDER_MAKES_THREE,
        "game": position.stakes.chance,
    }
    return {
        name: trials.mean(1 - each if trials.seat else each, choice)
        for name, each in of_the_elder.items()
        if each is not None
    }


def _position(view: View, table: Ecarte, pack: Pack, strategy: Strategy) -> SeenDeal:
    hand = seen = pack.bits(view.hand)
    history, discarded = [], 0
    for event in view.log:
        if event.act == "discard":
            discarded += 1
            seen |= pack.bits(event.cards) if event.seat == view.seat else 0
        elif event.act in ("propose", "accept", "draw"):
            history.append(discarded)
            discarded = 0
    return SeenDeal(
        pack.turned, hand, pack.dealt & ~seen, tuple(history), utility_at(table, equity_of(strategy))
    )


def _keeps(view: View, table: Ecarte, pack: Pack) -> list[int]:
    most = len(view.hand) - (DRAW not in view.legal)
    sizes = range(max(0, table.hand_size - table.stock), most + 1)
    return [pack.bits(cards) for size in sizes for cards in combinations(view.hand, size)]
