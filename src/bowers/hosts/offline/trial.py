"""Trying two moves against each other in a few sampled deals, which the network plays out in plain Python."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bowers.bots.instinct import policy
from bowers.bots.instinct.network import Description
from bowers.bots.instinct.weights import Weights
from bowers.core.determinize import Determinizer
from bowers.core.holdings import Holdings
from bowers.core.moves import Move
from bowers.core.view import View, peek
from bowers.games import GAMES
from bowers.kernel import scoring
from bowers.kernel.replay import replay
from bowers.tricks.table import TrickTable


class _Ending(NamedTuple):
    points: float
    """In usual deals' points."""
    game: int
    """1 if the player has won the game, -1 if he has lost it, and 0 if it goes on."""


def gains(view: View, better: Move, made: Move, network: Weights) -> Iterator[float]:
    """What `better` gains over `made`, in usual deals' points, in one sampled deal after another."""
    table, deals, rng, work = peek(view), Determinizer(view), Random(0), Description()
    assert isinstance(table, TrickTable)

    def ending(holdings: Holdings, move: Move) -> _Ending:
        replayed = replay(GAMES[view.game], table, holdings)
        rules, deal = replayed.rules, replayed.deal
        seat = deal.turn
        replayed.play(move)
        policy.play_out(rules, deal, network.rows, work)
        # Where the deals are counted, the last one ends the game whatever is played.
        is_decided = deal.winners and not rules.deals
        game = (1 if deal.winners >> seat & 1 else -1) if is_decided else 0
        return _Ending(scoring.margin(rules, deal, seat) / rules.usual_points, game)

    while True:
        holdings = deals.sample_holdings(rng)
        yield _gain(ending(holdings, better), ending(holdings, made))


def _gain(better: _Ending, made: _Ending) -> float:
    """Points are worth nothing once the game is decided, and never make up for the game."""
    points = better.points - made.points
    if better.game == made.game:
        return 0 if made.game else points
    return max(points, 1) if better.game > made.game else min(points, -1)
