"""`bowers train`: teach a network a game by self-play."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bowers.core.errors import BadOptions
from bowers.core.setup import read_seed
from bowers.core.words import printable, quoted
from bowers.games import find_game
from bowers.hosts.cli import flags
from bowers.hosts.cli.progress import progress, say
from bowers.system.command_line import Scheduler, Workers

if TYPE_CHECKING:
    from bowers.train.self_play.gate import GateResult
    from bowers.train.self_play.training_run import Point

_CHART_WIDTH = 41


def train(
    game: flags.GameName,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="GAME-PLAYERS.net unless given.")] = None,
    deals: Annotated[
        int, typer.Option(min=1, max=10**10, metavar="N", help="Deals to learn from.")
    ] = 300_000,
    start: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="Begin from this, not the shipped network.")
    ] = None,
    untrained: Annotated[bool, typer.Option("--untrained", help="Begin from nothing.")] = False,
    deep: Annotated[bool, typer.Option("--deep", help="Add a deep part, if the network has none.")] = False,
    against: Annotated[
        str | None,
        typer.Option(metavar="BOT", help="Learn to beat `instinct` or a FILE.net, in place of self-play."),
    ] = None,
    every_house: Annotated[
        bool, typer.Option("--every-house", help="Practise other house rules too.")
    ] = False,
    seed: flags.SeedText = "1",
    players: flags.Players = None,
    preset: flags.Preset = None,
    option: flags.OptionList = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not resume an interrupted run.")] = False,
    as_json: flags.AsJson = False,
) -> None:
    """Teach the bots' network your house rules, by self-play.

    An interrupted run resumes when run again. The result is kept if it beats the network that it
    replaces, and true to the conventions.
    """
    from bowers.bots import loader
    from bowers.bots.instinct import weights
    from bowers.kernel import coverage
    from bowers.kernel.jit.compile_notice import compiling
    from bowers.system.atomic_write import replacing
    from bowers.system.executor import executor, refuse_both
    from bowers.system.extras import require

    refuse_both(workers, scheduler)
    found = find_game(game)
    if not found.table.has_tricks:
        raise BadOptions(f"{found.title} has no network to train.")
    if start and untrained:
        raise BadOptions("Give --from or --untrained, not both.")
    run_seed = read_seed(flags.read_seed_text(seed))
    options = found.configure(players, preset, flags.read_options(found, option))
    coverage.refuse(found, coverage.why_not_dealt(found, options), "has no network to train")
    table = weights.trained_for(found, options)
    out = out or Path(table.file_name)
    if out.suffix != weights.SUFFIX or not out.parent.is_dir():
        raise BadOptions(f"{quoted(str(out), 200)} must end in {weights.SUFFIX}, in a folder that exists.")
    shipped = weights.shipped(table)
    old, first = weights.read(out) if out.exists() else shipped, weights.read(start) if start else shipped

    rival = None
    if against is not None:
        name = flags.read_bot(against, found, options)
        if name != "instinct" and not loader.is_network(name):
            raise BadOptions(f"--against takes a network, which is instinct or a FILE.net, and not {name}.")
        rival = shipped if name == "instinct" else loader.network_named(name, found, options)

    require("torch", "train")
    with compiling("the trainer"):
        from bowers.train.self_play import gate, training_run
    run = training_run.TrainingRun(
        found.name, options, deals, None if untrained else first, every_house, run_seed, deep, rival
    )
    checkpoint = training_run.checkpoint_of(out)
    curve = training_run.Curve(rival or old, _tell)
    if fresh:
        checkpoint.unlink(missing_ok=True)
    try:
        with executor(workers, scheduler) as pool, progress(0, deals, "Training") as show:
            made = training_run.train(run, pool, checkpoint, show, curve)
        verdict = gate.judge(made, curve.yardstick, options, run_seed, min(max(deals // 3, 50), gate.DEALS))
    except KeyboardInterrupt:
        say("Training stopped. Run the same command again to go on.")
        raise
    faults = list(verdict.faults())
    out = out.with_suffix(f".refused{weights.SUFFIX}") if faults else out
    with replacing(out) as file:
        file.write(made.to_bytes())
    checkpoint.unlink()
    print((_as_json if as_json else _summary)(verdict, curve.points, faults, out))
    raise typer.Exit(1 if faults else 0)


def _in_words(margin: float, half_width: float) -> str:
    return (
        f"{margin:+.3f} points a deal (95% interval {margin - half_width:+.3f} to {margin + half_width:+.3f})"
    )


def _as_figures(margin: float, half_width: float) -> dict[str, object]:
    return {"points_per_deal": margin, "ci95": [margin - half_width, margin + half_width]}


def _tell(point: Point) -> None:
    say(f"After {point.deals:,} deals: {_in_words(point.margin, point.half_width)}.")


def _chart(curve: list[Point]) -> Iterator[str]:
    """A line for each point, with dashes over its interval and a bar at zero."""
    ends = [0, *(point.margin + side * point.half_width for point in curve for side in (-1, 1))]
    low, span = min(ends), max(ends) - min(ends) or 1

    def column(value: float) -> int:
        return round((value - low) / span * (_CHART_WIDTH - 1))

    yield f"{'Deals':>14}  {'Margin':>9}"
    for deals, margin, half_width in curve:
        interval = range(column(margin - half_width), column(margin + half_width) + 1)
        marks = dict.fromkeys(interval, "-") | {column(0): "|", column(margin): "o"}
        line = "".join(marks.get(place, " ") for place in range(_CHART_WIDTH))
        yield f"{deals:>14,}  {margin:>+9.3f}  {line}".rstrip()


def _as_json(verdict: GateResult, curve: list[Point], faults: list[str], out: Path) -> str:
    margin, half_width, kept = verdict
    figures = {
        **_as_figures(margin, half_width),
        "promises": kept,
        "curve": [{"deals": point.deals, **_as_figures(point.margin, point.half_width)} for point in curve],
    }
    return json.dumps({"file": str(out), "passed": not faults, "faults": faults, **figures}, indent=2)


def _summary(verdict: GateResult, curve: list[Point], faults: list[str], out: Path) -> str:
    margin, half_width, kept = verdict
    lines = [
        *_chart(curve),
        f"Against the last network: {_in_words(margin, half_width)}",
        *(f"{promise.capitalize()}: {times} of {total}" for promise, (times, total) in kept.items()),
        f"It did not pass: {'; '.join(faults)}. It is in {out}." if faults else f"Saved as {out}.",
    ]
    return "\n".join(map(printable, lines))
