"""Whether the coach's errors are honest: how far its figures stray, in units of the error that it states.

    python -m benchmarks.errors
    python -m benchmarks.errors --coach instinct

`expert` is asked the same question under several seeds, and the spread of its answers is compared with the
stated error. `instinct` always gives one answer, so it is held against `expert`'s. It is now and then far
out, so its figure is the miss that two in three are within, as they are within a standard error. An honest
error gives 1.0, and the command fails where one is over MOST.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, islice
from math import hypot, sqrt
from statistics import fmean, variance
from typing import Literal

import typer

import bowers
from bowers.bots.estimate import Estimate, gap_error
from bowers.coach.advice import Advice, at_a_glance
from bowers.core.table import Kind
from bowers.core.view import View

MOST = 1.25
SHOWN = 3


def _second_round(view: View) -> bool:
    return view.kind is Kind.TRUMPS and any(move.verb == "make" for move in view.legal)


def _of(*kinds: Kind) -> Callable[[View], bool]:
    return lambda view: view.kind in kinds and not _second_round(view)


CASES = {
    "euchre, first round": ("euchre", 4, "modern", _of(Kind.TRUMPS)),
    "euchre, second round": ("euchre", 4, "modern", _second_round),
    "euchre, play": ("euchre", 4, "modern", _of(Kind.PLAY)),
    "five hundred, bids": ("five-hundred", 4, "modern", _of(Kind.BID)),
    "five hundred, discard": ("five-hundred", 4, "modern", _of(Kind.DISCARD)),
    "five hundred, play": ("five-hundred", 4, "modern", _of(Kind.PLAY)),
    "call-ace, play": ("call-ace", None, None, _of(Kind.PLAY)),
    "écarté, exchange": ("ecarte", None, None, _of(Kind.PROPOSAL, Kind.EXCHANGE)),
    "écarté, play": ("ecarte", None, None, _of(Kind.PLAY)),
    "Eureka": ("eureka", None, None, _of(Kind.TILES)),
}


def positions(
    game: str, players: int | None, preset: str | None, wanted: Callable[[View], bool], seed: int
) -> Iterator[View]:
    """One from the first deal of each game that has any."""
    for number in count(seed):
        state, bot, found = bowers.new(game, players, preset, number), bowers.bot("instinct", 0), []
        while state.deal == 1 and not state.over:
            view = state.view(state.turn)
            found += [view] * (len(view.legal) > 1 and wanted(view))
            state = state.play(bot.choose(view))
        if found:
            yield found[number * 7 % len(found)]


def figures(estimate: Estimate, first: Estimate) -> dict[str, tuple[float, float]]:
    found = {name: (getattr(estimate, name), estimate.errors[name]) for name in ("points", "made")}
    return found | {"gap": (first.value - estimate.value, gap_error(first, estimate))}


def _choice(view: View, advice: Advice) -> tuple[str, ...]:
    return tuple(sorted(advice.plan)) if view.table.has_tricks else (advice.move,)


def by_seeds(view: View, seeds: int) -> Iterator[tuple[str, float]]:
    """The square of the spread over the error, for each figure of the moves that a hint shows."""
    answers = [bowers.advise(view, seed=seed) for seed in range(seeds)]
    shown = [_choice(view, each) for each in answers[0] if each.listed][:SHOWN]
    tables = [
        {_choice(view, each): each.estimate for each in advice if each.estimate.measured}
        for advice in answers
    ]
    for choice in shown:
        rows = [
            figures(table[choice], table[shown[0]]) for table in tables if {choice, shown[0]} <= set(table)
        ]
        for name in rows[0]:
            if len(rows) > 1 and (stated := fmean(row[name][1] ** 2 for row in rows)) > 1e-12:
                yield name, variance(row[name][0] for row in rows) / stated


def against_expert(view: View, _: int) -> Iterator[tuple[str, float]]:
    """The network gives no weight to the score, so its gaps are held against `expert`'s in points."""
    guesses = [each.estimate for each in at_a_glance(view) if each.listed and each.estimate.measured][:SHOWN]
    truths = {each.move: each.estimate._replace(value=each.points) for each in bowers.advise(view)}
    for guess in guesses:
        theirs = figures(truths[guess.move], truths[guesses[0].move])
        for name, (figure, error) in figures(guess, guesses[0]).items():
            # Its chance for a bid is of that bid's being made, and `expert`'s is of any contract's.
            if error and not (
                name == "made" and view.kind in (Kind.BID, Kind.TRUMPS) and guess.move.verb in ("bid", "pass")
            ):
                yield name, ((figure - theirs[name][0]) / hypot(error, theirs[name][1])) ** 2


def _two_in_three(squares: list[float]) -> float:
    return sorted(squares)[int(0.68 * len(squares))]


def main(
    coach: Literal["expert", "instinct"] = "expert",
    only: str = "",
    views: int = 20,
    seeds: int = 8,
    seed: int = 500,
) -> None:
    measure, typical = (by_seeds, fmean) if coach == "expert" else (against_expert, _two_in_three)
    worst = 0.0
    for name, case in CASES.items():
        squares = defaultdict(list)
        for view in islice(positions(*case, seed), views if only in name else 0):
            for figure, square in measure(view, seeds):
                squares[figure].append(square)
        if ratios := {figure: sqrt(typical(each)) for figure, each in squares.items()}:
            print(
                f"{name}:", ", ".join(f"{figure} {ratio:.2f}" for figure, ratio in ratios.items()), flush=True
            )
            worst = max(worst, *ratios.values())
    raise typer.Exit(int(worst > MOST))


if __name__ == "__main__":
    typer.run(main)
