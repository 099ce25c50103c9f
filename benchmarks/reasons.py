"""How often the coach has no rule of thumb to give, and how long its reasons take.

Run: python -m benchmarks.reasons [--positions N] [--samples N] [--seed S] [GAME ...]
The game `open-misere` is the defence to one in five hundred, which self-play seldom bids.
With --samples 0 the estimates are `instinct`'s, as on the offline site.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import fmean

import bowers
from bowers.coach.advice import advise, at_a_glance
from bowers.coach.reasons import reasons
from bowers.core.cards import JOKER, RANKS
from bowers.core.view import View
from bowers.games import GAMES

SHARE = 0.1
"""Of the decisions, so that they come from many deals."""
OPEN_MISERE = "open-misere"
LOW_HAND = 6.8
"""Its cards are on average so many ranks below the ace."""


def decisions(game: str, seed: str) -> Iterator[View]:
    """From `instinct`'s games against itself, at each size of table in turn."""
    rng, sizes = Random(seed), GAMES[game].players
    for number in count():
        state = bowers.new(game, sizes[number % len(sizes)], seed=f"{seed}/{number}")
        bot = bowers.bot("instinct", number)
        while not state.over and state.deal <= 6:
            view = state.view(state.turn)
            if len(view.legal) > 1 and rng.random() < SHARE:
                yield view
            state = state.play(bot.choose(view))


def defences(seed: str) -> Iterator[View]:
    """Against an open misère that is bid on any low hand, once the hand is shown."""
    rng, bot = Random(seed), bowers.bot("instinct", 0)
    for number in count():
        state = bowers.new("five-hundred", 4, "modern", f"{seed}/{number}")
        bidder, hand = state.turn, state.hands[state.turn]
        if JOKER in hand or fmean(RANKS.index(card[0]) for card in hand) < LOW_HAND:
            continue
        for move in ("bid open misere", "pass", "pass", "pass"):
            state = state.play(move)
        while state.deal == 1 and not state.over:
            view = state.view(state.turn)
            is_defending = view.seat != bidder and len(view.hand) < len(hand)
            if is_defending and len(view.legal) > 1 and rng.random() < 3 * SHARE:
                yield view
            state = state.play(bot.choose(view))


def measure(game: str, positions: int, samples: int, seed: str) -> str:
    given, unsettled, seconds = Counter[str](), Counter[str](), 0.0
    for view in islice(defences(seed) if game == OPEN_MISERE else decisions(game, seed), positions):
        advice = advise(view, samples=samples) if samples else at_a_glance(view)
        start = time.process_time()
        whys = reasons(view, [each.estimate for each in advice], advice[0].plan)
        seconds += time.process_time() - start
        for kind, told in (("recommended", whys[:1]), ("other", whys[1:])):
            # Moves that are as good as each other have no theme, and need no rule of thumb.
            given[kind] += sum(bool(why.theme) for why in told)
            unsettled[kind] += sum("No rule of thumb" in why.text for why in told)
    shares = (f"{unsettled[kind] / given[kind]:.1%} of {given[kind]} {kind}" for kind in given)
    each = f"{1000 * seconds / positions:.1f} ms a position"
    return f"{game}: no rule of thumb for {' and '.join(shares)} moves; {each}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--positions", type=int, default=300)
    parser.add_argument("--samples", type=int, default=2000)
    parser.add_argument("--seed", default="reasons")
    asked = parser.parse_args()
    for name in asked.games or [*GAMES, OPEN_MISERE]:
        print(measure(name, asked.positions, asked.samples, asked.seed), flush=True)
