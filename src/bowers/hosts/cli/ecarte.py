"""`bowers ecarte`: odds and advice for a hand, and the study behind them."""

import contextlib
import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from bowers.core.errors import BadOptions
from bowers.core.setup import read_seed
from bowers.core.words import listing
from bowers.hosts.cli import flags
from bowers.hosts.cli.progress import progress, say
from bowers.system.command_line import Scheduler, Workers

ecarte = typer.Typer(
    name="ecarte",
    help="Stand or propose: odds and advice for any hand.\n\nWith none of these commands, plays a game.",
)

HandText = Annotated[str, typer.Option("--hand", metavar="CARDS", help='Five cards, as in "7H JC QC KC 7S".')]
TurnUp = Annotated[str, typer.Option("--turn-up", metavar="CARD", help="The card turned for trumps.")]
AceHigh = Annotated[bool, typer.Option("--ace-high", help="The ace ranks above the king, and is marked.")]
TableFile = Annotated[
    Path | None, typer.Option("--table", metavar="FILE", help="Use a table that `train` wrote.")
]
Effort = Annotated[float, typer.Option(metavar="X", help="Play X times the usual deals, from 0.001 to 100.")]


@ecarte.command()
def odds(
    hand: HandText,
    turn_up: TurnUp,
    lead: Annotated[str | None, typer.Option(metavar="CARD", help="The first lead; else the best.")] = None,
    ace_high: AceHigh = False,
    as_json: flags.AsJson = False,
) -> None:
    """Play an elder's hand against all 65,780 dealer's hands."""
    from bowers.kernel.jit.compile_notice import compiling
    from bowers.study.ecarte.holding import read_exactly, read_holding

    holding = read_holding(hand, turn_up, ace_high)
    led = None if lead is None else read_exactly(1, lead, "The lead")[0]
    with compiling("the odds"):
        from bowers.study.ecarte.odds import odds

        report = odds(holding, led)
    print(json.dumps(report, indent=2) if as_json else "\n".join(_odds_lines(report)))


def _odds_lines(report: dict[str, Any]) -> Iterator[str]:
    def share(count: int) -> str:
        return f"{count:7,} {count / report['deals']:6.1%}"

    leading = f", leading {report['lead']}" if report["lead"] else ""
    yield f"{' '.join(report['hand'])} with {report['turn_up']} turned up{leading}"
    yield f"Of {report['deals']:,} dealer's hands, the elder takes"
    yield f"  three tricks or more, cards face up {share(report['open_hand_wins'])}"
    yield f"  three tricks or more, playing blind {share(report['blind_wins'])}"
    yield f"  all five, cards face up             {share(report['open_hand_voles'])}"
    yield f"  none, cards face up                 {share(report['open_hand_voles_against'])}"
    if not report["lead"]:
        yield f"\n  lead {'face up':>14} {'blind':>14}"
        for card, wins in report["leads"].items():
            yield f"  {card:4} {share(wins['open_hand_wins'])} {share(wins['blind_wins'])}"


@ecarte.command()
def advise(
    hand: HandText,
    turn_up: TurnUp,
    dealer: Annotated[bool, typer.Option("--dealer", help="You deal, and the elder has proposed.")] = False,
    score: Annotated[
        str | None, typer.Option(metavar="YOURS-HIS", help="Play to this score, as it was before the deal.")
    ] = None,
    ace_high: AceHigh = False,
    table: TableFile = None,
    as_json: flags.AsJson = False,
) -> None:
    """Say whether to stand or refuse, and what to discard."""
    from bowers.kernel.jit.compile_notice import compiling
    from bowers.study.ecarte.holding import read_holding

    holding = read_holding(hand, turn_up, ace_high)
    with compiling("the strategy"):
        from bowers.bots.ecarte.strategy import load
        from bowers.study.ecarte.verdict import read_score, verdict

        report = verdict(load(table), holding, dealer, read_score(score))
    print(json.dumps(report, indent=2) if as_json else "\n".join(_verdict_lines(report)))


def _verdict_lines(report: dict[str, Any]) -> Iterator[str]:
    def figures(row: dict[str, Any]) -> str:
        points = f"{row['points']:+.3f} ± {row['points_error']:.3f} points"
        return f"{row['game']:6.1%} ± {row['game_error']:.1%} to win the game, {points}" if at else points

    at = " at {}-{}".format(*report["score"]) if report["score"] else ""
    yield f"{' '.join(report['hand'])} with {report['turn_up']} turned up, as {report['seat']}{at}"
    if report["verdict"].startswith("mark"):
        yield f"{report['choices'][0]['move'].capitalize()}, and {report['verdict']}: it wins the game."
        return
    yield f"{report['verdict'].capitalize()}."
    for choice in report["choices"]:
        yield f"  {choice['move']:8}{figures(choice)}"
    yield f"  {'margin':8}{figures(report['margin'])}"
    when: dict[str, list[int]] = {}
    for discard in report["discards"]:
        when.setdefault(" ".join(discard["cards"]) or "nothing", []).append(discard["elder_takes"])
    for cards, counts in when.items():
        case = f"the elder takes {listing(counts, 'or')}" if len(when) > 1 else "cards are changed"
        yield f"If {case}, discard {cards}."
    jeu = report["jeu_de_regle"] or "this hand is not one of them"
    yield f"The jeux de règle say {report['book']}: {jeu}."


@ecarte.command()
def export(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write; else it is printed.")
    ] = None,
    table: TableFile = None,
) -> None:
    """Write every hand's verdict as CSV."""
    from bowers.bots.ecarte.strategy import load
    from bowers.study.ecarte.export import write_csv
    from bowers.system.atomic_write import writing

    strategy = load(table)
    if out is None:
        write_csv(strategy, sys.stdout)
        return
    text = io.StringIO(newline="")
    with writing(out) as file:
        write_csv(strategy, text)
        file.write(text.getvalue().encode())


@ecarte.command()
def train(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the table.")] = Path("ecarte.npz"),
    seed: flags.SeedText = "1",
    effort: Effort = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not resume from the checkpoint.")] = False,
) -> None:
    """Learn the strategy afresh, by self-play.

    Interrupted training resumes when run again.
    """
    _check(effort)
    from bowers.system.executor import executor
    from bowers.train.ecarte.training import Training

    training = Training(out, read_seed(flags.read_seed_text(seed)), effort, fresh)
    total = len(training.rounds)
    if training.done:
        say(f"Resuming, with {training.done} of {total} rounds played.")
    with (
        training.held(),
        _stopping("Training stopped. Run it again to go on."),
        executor(workers, scheduler) as pool,
        progress(training.done, total) as show,
    ):
        for step in training.run(pool.map):
            if step.number == 0:
                say(step.title)
            show(training.done)
    if training.out != out:
        say(f"Another program has written {out} meanwhile, so that is left as it is.")
    say(f"Wrote {training.out}, {training.out.stat().st_size / 1e6:.1f} MB.")


@ecarte.command()
def study(
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write the page.")] = Path(),
    seed: flags.SeedText = "1",
    effort: Effort = 1,
    workers: Workers = None,
    table: TableFile = None,
) -> None:
    """Put the jeux de règle to the test, and write the finding.

    Writes ecarte-study.md, with its plots in images/.
    """
    _check(effort)
    from bowers.bots.ecarte.strategy import load
    from bowers.study.ecarte.report import write_study
    from bowers.system.executor import executor
    from bowers.train.ecarte.best_response import BestResponse

    strategy, study_seed = load(table), read_seed(flags.read_seed_text(seed))
    with executor(workers) as pool:
        responder = BestResponse(strategy, study_seed, effort, pool.map)
        page = write_study(strategy, out, study_seed, effort, responder, say)
    say(f"Wrote {page}.")


def _check(effort: float) -> None:
    if not 0.001 <= effort <= 100:
        raise BadOptions(f"--effort must be from 0.001 to 100, not {effort:g}.")


@contextlib.contextmanager
def _stopping(words: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        say(words)
        raise
