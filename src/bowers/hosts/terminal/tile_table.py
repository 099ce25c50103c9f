"""Drawing Eureka for the player in turn."""

import unicodedata
from collections.abc import Sequence

from rich.cells import cell_len
from rich.control import Control
from rich.segment import Segment, Segments
from rich.text import Text

from bowers.bots.book.eureka import shortcuts
from bowers.core.view import View
from bowers.games.eureka.moves import numbers_in
from bowers.games.eureka.row import Row
from bowers.games.eureka.table import Eureka
from bowers.hosts.terminal.screen import Screen

_LABEL, _WIDEST_SLOT = 12, 8
_LEFT_TO_RIGHT = "\u200e"
"""Keeps a terminal from reversing a run of Hebrew or Arabic tiles under their numbers."""
_MOST_STARTS = 6


def draw_tiles(screen: Screen, view: View, table: Eureka, names: Sequence[str]) -> None:
    slots, sentence = table.rows[0].slots, table.rows[0].sentence
    widest = max(_cells(screen.plain(letter)) for letter in sentence)
    width = min(max(widest + 2, len(f"{len(slots)} ")), _WIDEST_SLOT)
    across = max(5, (screen.width - _LABEL) // width // 5 * 5)
    labels = [screen.text(f"{seat} {name}", "bold" * (seat == view.seat)) for seat, name in enumerate(names)]
    for label in labels:
        label.truncate(_LABEL - 1, pad=True)
        label.append(" ")
    screen.show(f"Be the first to spell: {' '.join(map(''.join, table.options.spelling))}", "")
    for band in (slots[start : start + across] for start in range(0, len(slots), across)):
        _line(screen, screen.text("slot".ljust(_LABEL), "dim"), [(f"{slot} ", "dim") for slot in band], width)
        _line(screen, Text(" " * _LABEL), [(f"{sentence[slot - 1]} ", "dim") for slot in band], width)
        for label, row in zip(labels, table.rows, strict=True):
            _line(screen, label, [_tile(row, slot) for slot in band], width)
        screen.show("")
    for label, row in zip(labels, table.rows, strict=True):
        screen.show(
            label + screen.text(f"line {len(row.line):>2} of {len(slots)}   spares: {' '.join(row.spares)}")
        )
    screen.show(screen.text(f"Pile: {table.pile}.  [e] is guarded, e is open, _ is wanted.", "dim"))


def _tile(row: Row, slot: int) -> tuple[str, str]:
    """A slot's face and style."""
    letter = row.letter(slot)
    if slot in row.laid:
        return f"[{letter}]" if row.guarded(
            slot
        ) else f" {letter} ", "bold green" if slot in row.line else "cyan"
    return (" _ ", "bold yellow") if slot in row.wanted else (" · ", "dim")


def _cells(text: str) -> int:
    """How wide most terminals draw a text. Unlike rich, they give a spacing vowel sign a cell."""
    return sum(1 if unicodedata.category(c) == "Mc" else cell_len(c) for c in text)


def _line(screen: Screen, label: Text, faces: list[tuple[str, str]], width: int) -> None:
    """One line of the board, with each slot under its number whatever the script."""
    console = screen.console
    steerable = console.is_terminal and not console.is_dumb_terminal and not console.legacy_windows
    segments = list(label.render(console))
    for place, (face, style) in enumerate(faces, 1):
        text = screen.text(face).plain
        padded = " " * (width - _cells(text)) + text
        if any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
            padded += _LEFT_TO_RIGHT
        segments.append(Segment(padded, console.get_style(style)))
        # Terminals disagree on the width of a letter that has signs, so the cursor is put right after each.
        if steerable and any(unicodedata.category(c)[0] == "M" or not cell_len(c) for c in text):
            segments.append(Control.move_to_column(_LABEL + place * width).segment)
    screen.show(Segments([*segments, Segment.line()]))


def tile_choices(view: View, table: Eureka) -> str:
    """The moves most worth making; any other legal one may be typed."""
    if view.phase == "start":
        starts = sorted(view.legal, key=lambda move: numbers_in(move)[0] - numbers_in(move)[1])
        listed = [f"{move} ({table.row.run(*numbers_in(move))})" for move in starts[:_MOST_STARTS]]
        return ", ".join(listed) + ", ..." * (len(starts) > _MOST_STARTS)
    offered = [
        f"{word} ({len(moves)} {'move' if len(moves) == 1 else 'moves'})"
        for word, moves in shortcuts(view).items()
        if moves
    ]
    return ", ".join([*offered, *(move for move in view.legal if move.verb not in ("lay", "move"))])
