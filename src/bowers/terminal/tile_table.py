"""Drawing Eureka for the player in turn."""

from collections.abc import Sequence

from rich.text import Text

from bowers.bots.book.eureka import shortcuts
from bowers.core.view import View
from bowers.games.eureka.moves import numbers_in
from bowers.games.eureka.row import Row
from bowers.games.eureka.table import Eureka
from bowers.terminal.screen import Screen

_LABEL, _SLOT = 12, 3
_MOST_STARTS = 6


def draw_tiles(screen: Screen, view: View, table: Eureka, names: Sequence[str]) -> None:
    slots, sentence = table.rows[0].slots, table.rows[0].sentence
    width = _SLOT + (len(slots) > 99)
    across = max(5, (screen.width - _LABEL) // width // 5 * 5)
    labels = [screen.text(f"{seat} {name}", "bold" * (seat == view.seat)) for seat, name in enumerate(names)]
    for label in labels:
        label.truncate(_LABEL - 1, pad=True)
        label.append(" ")
    for band in (slots[start : start + across] for start in range(0, len(slots), across)):
        screen.show(
            screen.text("slot".ljust(_LABEL) + "".join(f"{slot} ".rjust(width) for slot in band), "dim"),
            screen.text(
                " " * _LABEL + "".join(f"{sentence[slot - 1]} ".rjust(width) for slot in band), "dim"
            ),
        )
        for label, row in zip(labels, table.rows, strict=True):
            screen.show(Text.assemble(label, *(_tile(screen, row, slot, width) for slot in band)))
        screen.show("")
    for label, row in zip(labels, table.rows, strict=True):
        screen.show(
            label + screen.text(f"line {len(row.line):>2} of {len(slots)}   spares: {' '.join(row.spares)}")
        )
    screen.show(screen.text(f"Pile: {table.pile}.  [e] is guarded, e is open, _ is wanted.", "dim"))


def _tile(screen: Screen, row: Row, slot: int, width: int) -> Text:
    letter = row.letter(slot)
    if slot in row.laid:
        face = f"[{letter}]" if row.guarded(slot) else f" {letter} "
        return screen.text(face.rjust(width), "bold green" if slot in row.line else "cyan")
    wanted = slot in row.wanted
    return screen.text((" _ " if wanted else " · ").rjust(width), "bold yellow" if wanted else "dim")


def tile_choices(view: View, table: Eureka) -> str:
    """The moves most worth making; any other legal one may be typed."""
    if view.phase == "start":
        runs = [
            (move, table.row.sentence[first - 1 : last])
            for move in view.legal
            for first, last in [numbers_in(move)]
        ]
        runs.sort(key=lambda run: -len(run[1]))
        return ", ".join(f"{move} ({run})" for move, run in runs[:_MOST_STARTS]) + ", ..." * (
            len(runs) > _MOST_STARTS
        )
    offered = [
        f"{word} ({len(moves)} {'move' if len(moves) == 1 else 'moves'})"
        for word, moves in shortcuts(view).items()
        if moves
    ]
    return ", ".join([*offered, *(move for move in view.legal if move.verb not in ("lay", "move"))])
