"""`bowers arena`: duplicate matches between bots."""

from __future__ import annotations

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bowers.core.errors import BadOptions
from bowers.core.setup import read_seed
from bowers.core.words import counted, printable
from bowers.games import GAMES, find_game
from bowers.hosts.cli import flags
from bowers.hosts.cli.interrupts import cancellable
from bowers.hosts.cli.progress import progress, say
from bowers.system.command_line import Scheduler, Workers

if TYPE_CHECKING:
    from bowers.arena.checkpoint import Checkpoint
    from bowers.arena.match import Match
    from bowers.arena.workers import Results

_USUAL_DEALS, _MOST_TRIALS = 200, 10_000_000

BotNames = Annotated[
    list[str],
    typer.Argument(metavar="BOT BOT...", help=f"{flags.BOT_HELP} A partnership is book+instinct."),
]


def _count(help: str) -> Any:
    return typer.Option(min=1, max=_MOST_TRIALS, metavar="N", help=help)


def arena(
    game: flags.GameName,
    bots: BotNames,
    deals: Annotated[int | None, _count(f"Deals to play; {_USUAL_DEALS} unless --games is given.")] = None,
    games: Annotated[int | None, _count("Whole games to play, for a win rate.")] = None,
    mixed: Annotated[bool, typer.Option("--mixed", help="Enter every partnership of two bots too.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write each deal's result as CSV.")] = None,
    seed: flags.SeedText = "1",
    players: flags.Players = None,
    preset: flags.Preset = None,
    option: flags.OptionList = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not resume an interrupted match.")] = False,
    as_json: flags.AsJson = False,
) -> None:
    """Measure bots against each other on duplicate deals, and rate them.

    Each deal is played twice, the bots changing seats. An interrupted match resumes when run again.
    """
    from bowers.arena import results
    from bowers.arena.checkpoint import Checkpoint
    from bowers.arena.entrants import entrants_of, names_in
    from bowers.arena.match import Match
    from bowers.arena.stats import report
    from bowers.arena.workers import try_loading
    from bowers.system.executor import refuse_both

    refuse_both(workers, scheduler)
    found = find_game(game)
    options = found.configure(players, preset, flags.read_options(found, option))
    named = [[flags.read_bot(name, found, options) for name in names_in(text)] for text in bots]
    match = Match(
        found.name, options, entrants_of(found, options, named, mixed), read_seed(flags.read_seed_text(seed))
    )
    counts = {"deal": deals or (0 if games else _USUAL_DEALS), "game": games or 0}
    if (pairings := len(match.pairings)) * max(counts.values()) > _MOST_TRIALS:
        raise BadOptions(
            f"With {pairings} pairings, ask for {_MOST_TRIALS // pairings:,} deals or games at most."
        )
    if out:
        results.check_path(out)
    # What a bot prints must not get into the report.
    with contextlib.redirect_stdout(sys.stderr), cancellable():
        try_loading(match.bots)
        checkpoint = Checkpoint(match)
        with checkpoint.held():
            outcomes = _play(match, checkpoint, counts, workers, scheduler, fresh, out)
    figures = report(match, outcomes, mixed)
    print(json.dumps(figures, indent=2) if as_json else "\n".join(map(printable, _summary(figures))))
    raise typer.Exit(0 if (figures["deals"], figures["games"]) == (counts["deal"], counts["game"]) else 130)


def _play(
    match: Match,
    checkpoint: Checkpoint,
    counts: dict[str, int],
    workers: int | None,
    scheduler: str | None,
    fresh: bool,
    out: Path | None,
) -> Results:
    from bowers.arena import results
    from bowers.arena.match import Trial
    from bowers.arena.workers import play

    pairings = match.pairings
    total = sum(counts.values()) * len(pairings)
    if checkpoint.in_use:
        say("This match is being played by another run too, so this one will not save its progress.")
    if fresh:
        checkpoint.discard()
    saved = checkpoint.read()
    outcomes = {trial: outcome for trial, outcome in saved.items() if trial.number <= counts[trial.kind]}
    if outcomes:
        say(f"Resuming, with {len(outcomes):,} of {total:,} played.")
    surplus = len(saved) > len(outcomes)
    numbers = ((kind, number + 1) for kind, count in counts.items() for number in range(count))
    every = (Trial(kind, number, pairing) for kind, number in numbers for pairing in pairings)
    trials = (trial for trial in every if trial not in saved)
    batches = play(match, trials, workers, scheduler)
    try:
        with contextlib.closing(batches), progress(len(outcomes), total) as show:
            for batch in batches:
                checkpoint.add(batch)
                outcomes.update(batch)
                show(len(outcomes))
    except KeyboardInterrupt:
        trouble = checkpoint.trouble
        advice = f"It could not be saved in {trouble}." if trouble else "Run it again to go on."
        say(f"The match stopped with {len(outcomes):,} of {total:,} played. {advice}")
    else:
        if out:  # If this fails, the checkpoint still has the results.
            results.write(out, match, outcomes)
        if not surplus:  # Otherwise a longer match is still waiting to be resumed.
            checkpoint.discard()
    return outcomes


def _summary(report: dict[str, Any]) -> Iterator[str]:
    title = GAMES[report["game"]].title
    yield f"{title} for {report['players']}, {report['preset']} rules, seed {report['seed']}"
    for match in report["matches"]:
        against = " against ".join(match["bots"])
        if report["deals"]:
            deals = counted(report["deals"], "duplicate deal")
            yield f"{against}: {match['points_per_deal']:+.3f} points a deal{_within(match)} over {deals}"
        if report["games"]:
            yield f"{against}: {_won(match)} of {counted(report['games'], 'duplicate game')}"
    if report["unfinished"]:
        yield f"{counted(report['unfinished'], 'table')} reached the limit of deals, and shared the win"
    if len(report["bots"]) > 2 and report["deals"]:
        yield from _ranking("Ratings, in points a deal above the average", report["ratings"], _rated)
        if "partners" in report:
            yield from _ranking("Ratings over every partnership", report["partners"], _rated)
    if len(report["bots"]) > 2 and report["games"]:
        by_wins = sorted(report["ratings"], key=itemgetter("win_rate"), reverse=True)
        yield from _ranking("Games against the rest", by_wins, _won)


def _within(figures: dict[str, Any]) -> str:
    return " (95% interval {:+.3f} to {:+.3f})".format(*figures["ci95"]) if figures["ci95"] else ""


def _rated(figures: dict[str, Any]) -> str:
    return f"{figures['rating']:+.3f}{_within(figures)}"


def _won(figures: dict[str, Any]) -> str:
    low, high = figures["win_rate_ci95"]
    return f"won {figures['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})"


def _ranking(title: str, rows: list[dict[str, Any]], told: Callable[[dict[str, Any]], str]) -> Iterator[str]:
    width = max(len(row["bot"]) for row in rows)
    yield from ("", f"{title}:")
    yield from (f"  {row['bot']:<{width}}  {told(row)}" for row in rows)
