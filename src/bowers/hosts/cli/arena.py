"""`bowers arena`: a duplicate match between two bots."""

from __future__ import annotations

import contextlib
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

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

_USUAL_DEALS, _MOST_TRIALS = 200, 10_000_000

BotName = Annotated[
    str, typer.Argument(metavar="BOT", help="A bot's name, FILE.net, or your own as module:Class.")
]


def _count(help: str) -> Any:
    return typer.Option(min=1, max=_MOST_TRIALS, metavar="N", help=help)


def arena(
    game: flags.GameName,
    first: BotName,
    second: BotName,
    deals: Annotated[int | None, _count(f"Deals to play; {_USUAL_DEALS} unless --games is given.")] = None,
    games: Annotated[int | None, _count("Whole games to play, for a win rate.")] = None,
    seed: flags.SeedText = "1",
    players: flags.Players = None,
    preset: flags.Preset = None,
    option: flags.OptionList = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not resume an interrupted match.")] = False,
    as_json: flags.AsJson = False,
) -> None:
    """Measure one bot against another on duplicate deals.

    Each deal is played twice, the bots changing seats. An interrupted match resumes when run again.
    """
    from bowers.arena.checkpoint import Checkpoint
    from bowers.arena.match import Match
    from bowers.arena.workers import try_loading
    from bowers.system.executor import refuse_both

    refuse_both(workers, scheduler)
    found = find_game(game)
    options = found.configure(players, preset, flags.read_options(found, option))
    bots = flags.read_bot(first, found, options), flags.read_bot(second, found, options)
    match = Match(found.name, options, bots, read_seed(flags.read_seed_text(seed)))
    counts = {"deal": deals or (0 if games else _USUAL_DEALS), "game": games or 0}
    # What a bot prints must not get into the report.
    with contextlib.redirect_stdout(sys.stderr), cancellable():
        try_loading(match.bots)
        checkpoint = Checkpoint(match)
        with checkpoint.held():
            report = _play(match, checkpoint, counts, workers, scheduler, fresh)
    print(json.dumps(report, indent=2) if as_json else "\n".join(map(printable, _summary(report))))
    raise typer.Exit(0 if (report["deals"], report["games"]) == (counts["deal"], counts["game"]) else 130)


def _play(
    match: Match,
    checkpoint: Checkpoint,
    counts: dict[str, int],
    workers: int | None,
    scheduler: str | None,
    fresh: bool,
) -> dict[str, Any]:
    from bowers.arena.match import Trial
    from bowers.arena.stats import report
    from bowers.arena.workers import play

    total = sum(counts.values())
    if checkpoint.in_use:
        say("This match is being played by another run too, so this one will not save its progress.")
    if fresh:
        checkpoint.discard()
    saved = checkpoint.read()
    outcomes = {trial: outcome for trial, outcome in saved.items() if trial.number <= counts[trial.kind]}
    if outcomes:
        say(f"Resuming, with {len(outcomes):,} of {total:,} played.")
    surplus = len(saved) > len(outcomes)
    every = (Trial(kind, number + 1) for kind, count in counts.items() for number in range(count))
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
        if not surplus:  # Otherwise a longer match is still waiting to be resumed.
            checkpoint.discard()
    return report(match, outcomes)


def _summary(report: dict[str, Any]) -> Iterator[str]:
    first, second = report["bots"]
    title = GAMES[report["game"]].title
    yield f"{title} for {report['players']}, {report['preset']} rules, seed {report['seed']}"
    if report["deals"]:
        within = " (95% interval {:+.3f} to {:+.3f})".format(*report["ci95"]) if report["ci95"] else ""
        yield (
            f"{first} against {second}: {report['points_per_deal']:+.3f} points a deal{within} "
            f"over {counted(report['deals'], 'duplicate deal')}"
        )
    if report["games"]:
        low, high = report["win_rate_ci95"]
        yield (
            f"{first} against {second}: won {report['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%}) "
            f"of {counted(report['games'], 'duplicate game')}"
        )
    if report["unfinished"]:
        yield f"{counted(report['unfinished'], 'table')} reached the limit of deals, and shared the win"
