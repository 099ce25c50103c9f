"""`bowers replay` and `bowers convert`: check a record, and tell its game or write it another way."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bowers.core.errors import BadOptions
from bowers.core.state import State, deals_of
from bowers.hosts.cli.flags import Ascii, AsJson
from bowers.hosts.cli.opening import opened
from bowers.hosts.cli.progress import say
from bowers.records import dumps, load
from bowers.records.import_gaps import gaps_of, remarks_of


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A record of ours, or EGN or PTN, finished or not.")
    ],
    as_json: AsJson = False,
    ascii_only: Ascii = False,
) -> None:
    """Check a record, and tell its game with every card face up."""
    state = load(file)
    if as_json:
        print(json.dumps(_report(state), indent=2))
        return
    from bowers.hosts.terminal.narration import tell_game
    from bowers.hosts.terminal.screen import Screen

    tell_game(Screen(ascii_only), state)


def convert(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record of ours, or EGN or PTN.")],
    to: Annotated[
        Path, typer.Argument(metavar="TO", help="The new file: EGN if it ends in .egn, else ours.")
    ],
) -> None:
    """Write a game as a record of ours, or as EGN."""
    if to.exists():
        raise BadOptions(f"{to} is there already. Choose another file.")
    if to.suffix.lower() == ".ptn":
        raise BadOptions("PTN can be read but not written. End the name in .toml or .egn.")
    from bowers.system.single_writer import GuardedFile

    text = dumps(opened(file), "egn" if to.suffix.lower() == ".egn" else "toml")
    try:
        with GuardedFile(to) as output:
            output.write(text.encode())
    except OSError as error:
        raise BadOptions(f"Cannot write {to}: {error.strerror}.") from None
    if output.path != to:
        say(f"Another program has taken {to}, so the game is in {output.path}.")


def _report(state: State) -> dict[str, object]:
    gaps = gaps_of(state)
    deals = [
        {
            "deal": table.number,
            "dealer": table.dealer,
            "hands": [table.arrange(hand) for hand in cards.layout.hands],
            "stock": cards.layout.stock,
            "moves": cards.moves,
            "guessed_cards": sorted(gaps[table.number].cards) if table.number in gaps else [],
            "finished": table.finished,
            "awards": [award.to_json() for award in table.awards],
            "scores": table.scores,
        }
        for table, cards in deals_of(state)
    ]
    facts = ("game", "players", "preset", "options", "names", "scores", "over", "winners", "turn", "legal")
    return {fact: getattr(state, fact) for fact in facts} | {"deals": deals, "remarks": remarks_of(state)}
