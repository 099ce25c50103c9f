"""Writing to the terminal, in colour or not, in Unicode or ASCII."""

import importlib
import re
import sys
import threading
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from types import ModuleType

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from bowers.core.cards import JOKER, LONG_RANKS, SUIT_SIGNS, Card, rank_shown
from bowers.core.words import printable

_PLAIN = str.maketrans("“”‘’–—−·─│┌┐└┘", "\"\"''---.-|++++") | str.maketrans(
    {"≥": ">=", "±": "+/-", "…": "..."}
)
_PATIENCE = 3
_CARD_OR_SEAT = re.compile(rf"(\b(?:[{LONG_RANKS}][SHDC]|JK)\b|\{{\d\}})")


@cache
def _line_editor() -> ModuleType | None:
    """Importing it gives `input` arrow keys and history."""
    try:
        return importlib.import_module("readline") if sys.stdin.isatty() else None
    except ImportError:
        return None


class Screen:
    """All text goes out as `Text`, so nothing that a user wrote is ever read as markup."""

    def __init__(self, ascii_only: bool = False, pace: float = 0) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.ascii_only = ascii_only or self.console.options.ascii_only
        self.pace = pace if self.console.is_terminal else 0
        self.width = min(self.console.width, 100)

    def plain(self, text: str) -> str:
        """The text, in ASCII if need be."""
        if not self.ascii_only or text.isascii():
            return text
        parts = unicodedata.normalize("NFKD", text.translate(_PLAIN))
        return "".join(c for c in parts if not unicodedata.combining(c)).encode("ascii", "replace").decode()

    def text(self, words: str, style: str = "") -> Text:
        return Text(self.plain(printable(words)), style)

    def suit(self, suit: str) -> Text:
        return Text(
            suit if self.ascii_only else SUIT_SIGNS.get(suit, suit), "red" if suit in ("H", "D") else ""
        )

    def card(self, card: Card) -> Text:
        if card == JOKER:
            return Text("Joker", "bold magenta")
        suit = self.suit(card[1])
        return Text(rank_shown(card) + suit.plain, f"bold {suit.style}")

    def cards(self, cards: Iterable[Card]) -> Text:
        return Text(" ").join(self.card(card) if len(card) > 1 else self.text(card) for card in cards)

    def sentence(self, words: str, names: Sequence[str] = (), style: str = "") -> Text:
        """One of the engine's sentences, with its cards drawn and its {seats} named."""
        sentence = Text(style=style)
        for i, part in enumerate(_CARD_OR_SEAT.split(words)):
            if i % 2 and part[0] != "{":
                sentence += self.card(part)
            elif i % 2 and int(part[1]) < len(names):
                name = names[int(part[1])]
                sentence += self.text("you" if name == "You" and sentence.plain.strip(" (") else name)
            else:
                sentence += self.text(part)
        return sentence

    def show(self, *lines: RenderableType) -> None:
        for line in lines:
            self.console.print(self.text(line) if isinstance(line, str) else line, width=self.width)

    def say(self, words: str, style: str = "") -> None:
        """One unbroken line, so that a path or a command in it can be copied."""
        self.console.print(self.text(words, style), soft_wrap=True)

    def heading(self, title: str) -> None:
        self.show("", self.text(f"── {title} ".ljust(min(self.width, 78), "─"), "bold"))

    def table(self, *headings: str, right: Iterable[int] = ()) -> Table:
        table = Table(box=None, pad_edge=False, header_style="dim")
        for i, heading in enumerate(headings):
            table.add_column(self.text(heading), justify="right" if i in right else "left", overflow="fold")
        return table

    def ask(self, prompt: str) -> str:
        """A line from the keyboard. Raises EOFError when there are no more."""
        prompt = self.plain(printable(prompt))
        _line_editor()
        try:
            line = input(prompt)
        except OSError:  # The terminal has hung up, or `nohup` has taken the keyboard away.
            raise EOFError from None
        if not sys.stdin.isatty():
            self.show(line)  # Nothing echoes piped input, and the transcript would not make sense.
        return line

    @contextmanager
    def thinking(self, name: str) -> Iterator[None]:
        """Say so if a bot takes long, so that the game does not seem stuck."""
        notice = threading.Timer(_PATIENCE, self.show, [self.text(f"  {name} is thinking...", "dim")])
        if self.console.is_terminal:
            notice.start()
        try:
            yield
        finally:
            notice.cancel()

    def pause(self, beats: float = 1) -> None:
        time.sleep(self.pace * beats)

    def clear(self) -> None:
        """Clear the screen, and the typed lines that the up arrow would bring back."""
        self.console.clear()
        if editor := _line_editor():
            editor.clear_history()

    def wipe(self) -> None:
        """Clear what has scrolled off the screen too, so that the next player sees nobody's cards."""
        self.clear()
        if self.console.is_terminal and not self.console.is_dumb_terminal:
            if not self.console.legacy_windows:
                print("\x1b[3J", end="", flush=True)
        else:
            self.show(*[""] * (self.console.height if self.console.is_terminal else 1))
