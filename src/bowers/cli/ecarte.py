"""`bowers ecarte`: odds and advice for a hand, and the study behind them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from bowers.cli import flags

ecarte = typer.Typer(
    name="ecarte",
    help="Stand or propose: odds and advice for any hand.\n\nWith none of these commands, plays a game.",
)

HandText = Annotated[str, typer.Option("--hand", metavar="CARDS", help='Five cards, as in "7H JC QC KC 7S".')]
TurnUp = Annotated[str, typer.Option("--turn-up", metavar="CARD", help="The card turned for trumps.")]
AceHigh = Annotated[bool, typer.Option("--ace-high", help="The ace ranks above the king, and is marked.")]


@ecarte.command()
def odds(
    hand: HandText,
    turn_up: TurnUp,
    lead: Annotated[str | None, typer.Option(metavar="CARD", help="The first lead; else the best.")] = None,
    ace_high: AceHigh = False,
    as_json: flags.AsJson = False,
) -> None:
    """Play an elder's hand against all 65,780 dealer's hands."""
    from bowers.solver.patience import compiling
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
