"""One sitting at the terminal: the loop of showing, asking, playing and saving."""

import contextlib
import shlex
import sys
from pathlib import Path

from rich.text import Text

from bowers import bots
from bowers.core.errors import BowersError, UnreadableMove
from bowers.core.state import State
from bowers.core.view import View
from bowers.core.words import counted, slug
from bowers.games import GAMES
from bowers.games.eureka.table import Eureka
from bowers.records import save
from bowers.study.coach.advice import advise
from bowers.terminal import pages, saves, telling
from bowers.terminal.card_table import card_choices, draw_cards
from bowers.terminal.coaching import show_advice
from bowers.terminal.lines import play_line
from bowers.terminal.screen import Screen
from bowers.terminal.seating import PERSON, company
from bowers.terminal.tile_table import draw_tiles, tile_choices
from bowers.tricks.table import TrickTable

_COMMANDS = {
    "hint": "the best moves from what you can see, and why",
    "last": "the last trick",
    "score": "the score sheet",
    "table": "draw the table again",
    "rules": "the rules of this game",
    "undo": "take back your last move, if you are the only person playing",
    "quit": "stop; the game is saved after every move",
}
_EUREKA_COMMANDS = {
    "lay, guard": "lay all you can on your line; guard all you can",
    "lay 6, move 6 20": "lay a spare in slot 6; move the side tile there to slot 20",
    "call 19 from 2": "take seat 2's spare for slot 19; add `at 11` for the tile in his slot 11",
}
_HINTS = 5
_RECAP = 40
"""How many events to tell again when a game is resumed."""


class Sitting:
    def __init__(self, screen: Screen, state: State, path: Path) -> None:
        seats = company(state)
        assert seats is not None
        assert state.names is not None
        self.screen, self.state, self.path, self.names = screen, state, path, state.names
        self.people = [seat for seat, who in enumerate(seats) if who == PERSON]
        self.bots = {
            seat: bots.bot(who, f"{state.seed}/{seat}") for seat, who in enumerate(seats) if who != PERSON
        }
        self.secretive = len(self.people) > 1 and any(state.view(None).hand_sizes)
        """Whether people must hide their cards from each other."""
        self.onlooker = self.people[0] if len(self.people) == 1 else None
        """Whose news may always be on the screen."""
        self.keyboard: int | None = None
        self.unread: dict[int, list[Text]] = {seat: [] for seat in self.people if self.secretive}
        self.unsaved = False

    def run(self) -> None:
        if sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  Importing it gives `input` arrow keys and history.
        try:
            self._save()
            self._welcome()
            while self.state.turn is not None:
                if self.state.turn in self.bots:
                    self._bot_moves(self.state.turn)
                else:
                    self._person_moves(self.state.turn)
        except (EOFError, KeyboardInterrupt):
            if self.keyboard is not None:
                self.screen.wipe()
        self._farewell()

    def _welcome(self) -> None:
        screen, state = self.screen, self.state
        screen.heading(pages.rules_in_force(state.view(None)))
        if self.people:
            screen.show(screen.text("Type `help` at any prompt. Ctrl-C stops, and loses nothing.", "dim"))
        if state.cut and not state.moves:
            cut = ", ".join(f"{{{seat}}} {card}" for seat, card in state.cut)
            screen.show(screen.sentence(f"Cut for the deal: {cut}.", self.names))
        screen.show("", *self._recap(self.onlooker))
        self.unread = {seat: self._recap(seat) for seat in self.unread}

    def _recap(self, seat: int | None) -> list[Text]:
        view = self.state.view(seat)
        return telling.deal_so_far(self.screen, view, self.names, max(0, view.public_log.length - _RECAP))

    def _farewell(self) -> None:
        screen, view = self.screen, self.state.view(None)
        screen.show("")
        if view.over:
            screen.show(telling.verdict(screen, view, self.names))
        self._save()  # Ctrl-C may have come between a move and its saving.
        if self.unsaved:
            raise BowersError(f"The game could not be saved in {self.path}.")
        file = shlex.quote(str(self.path))
        resume = view.game if self.path.parent == saves.folder() else file
        # One unbroken line, so that the command can be copied.
        words = (
            f"To go over it: bowers review {file}"
            if view.over
            else f"Saved. To go on: bowers play {resume} --resume"
        )
        screen.console.print(screen.text(words), soft_wrap=True)

    def _save(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            save(self.state, self.path)
        except OSError as error:
            if not self.unsaved:
                problem = (
                    f"Cannot save in {self.path}: {error.strerror}. Play goes on; each move tries again."
                )
                self.screen.show(self.screen.text(problem, "bold red"))
            self.unsaved = True
        else:
            self.unsaved = False

    def _advance(self, after: State) -> None:
        before, self.state = self.state, after
        self._save()
        if self.keyboard is not None and (after.turn != self.keyboard or after.deal != before.deal):
            self.screen.wipe()
            self.keyboard = None
        watching = self.onlooker if self.keyboard is None else self.keyboard
        self.screen.show(*telling.news(self.screen, before, after, watching, self.names))
        for seat, unread in self.unread.items():
            if seat != watching:
                unread += telling.news(self.screen, before, after, seat, self.names)
        if after.deal != before.deal and self.people:
            self.screen.pause(3)

    def _bot_moves(self, seat: int) -> None:
        view = self.state.view(seat)
        with self.screen.thinking(self.names[seat]):
            try:
                move, why = self.bots[seat].explain(view)
            except Exception as fault:  # Whatever ails a bot, the game must go on.
                move, why = bots.bot("book", 0).explain(view)
                self.screen.show(f"{self.names[seat]}'s bot failed ({fault!r}), so `book` moved for it.")
        # Eureka's turns are long strings of small moves.
        self.screen.pause(1 if view.hand and move.verb != "discard" else 0.3)
        if not self.people and len(view.legal) > 1:
            self.screen.show(self.screen.sentence(f"    ({{{seat}}}: {why})", self.names, "dim"))
        self._advance(self.state.play(move))

    def _person_moves(self, seat: int) -> None:
        screen, view = self.screen, self.state.view(seat)
        if self.secretive and self.keyboard != seat:
            screen.show("")
            screen.ask(f"Pass the keyboard to {self.names[seat]}, then press Enter. ")
            screen.wipe()
            self.keyboard = seat
            screen.show(*self.unread[seat])
            self.unread[seat].clear()
        self._draw(view)
        state = self.state
        while self.state is state:
            line = screen.ask("> " if self.onlooker is not None else f"{self.names[seat]}> ")
            if self._obey(slug(line[:20]), view):
                continue
            try:
                states = play_line(state, line, self.names)
            except BowersError as error:
                more = " Type `help` for help." * isinstance(error, UnreadableMove)
                screen.show(screen.sentence(f"{error}{more}", style="yellow"))
            else:
                for after in states:
                    self._advance(after)

    def _draw(self, view: View) -> None:
        screen, table, options = self.screen, view.table, view.options
        deal = f", deal {view.deal}" * ("deals" in options) + f" of {options.get('deals')}" * bool(
            options.get("deals")
        )
        target = f", game is {options.get('target')}" * bool(options.get("target"))
        screen.heading(f"{GAMES[view.game].title}{deal}{target}")
        if isinstance(table, TrickTable):
            draw_cards(screen, view, table, self.names)
        elif isinstance(table, Eureka):
            draw_tiles(screen, view, table, self.names)
        elif view.hand:
            screen.show(screen.cards(view.hand))
        self._prompt(view)

    def _prompt(self, view: View) -> None:
        if len(view.legal) == 1:
            choices = f"press Enter for {view.legal[0]}"
        elif isinstance(view.table, Eureka):
            choices = tile_choices(view, view.table)
        else:
            choices = card_choices(view)
        line = self.screen.sentence(view.prompt, style="bold")
        self.screen.show(Text.assemble(line, "  ", self.screen.sentence(f"[{choices}]", self.names)))

    def _obey(self, command: str, view: View) -> bool:
        """Carry out a command, if the line is one."""
        screen = self.screen
        match command:
            case "quit" | "exit":
                raise EOFError
            case "undo":
                self._undo(view)
                return True
            case "table" | "hand" | "look":
                self._draw(view)
                return True
            case "help" | "?":
                own = _EUREKA_COMMANDS if isinstance(view.table, Eureka) else {}
                pages.show_help(
                    screen, view, own | {c: m for c, m in _COMMANDS.items() if view.hand or c != "last"}
                )
            case "rules":
                pages.show_rules(screen, GAMES[view.game])
                screen.show("", f"This table: {pages.rules_in_force(view)}.")
            case "score" | "scores":
                telling.show_sheet(screen, view, self.names)
            case "hint":
                advice = advise(view)
                screen.show(screen.sentence(f"Try {advice[0].move}."))
                show_advice(screen, advice, most=_HINTS)
            case "last":
                tricks = view.table.tricks if isinstance(view.table, TrickTable) else ()
                plays = [f"{{{seat}}} {card}" for trick in tricks[-1:] for seat, card in trick.plays]
                screen.show(screen.sentence(", ".join(plays) or "No trick has been played yet.", self.names))
            case "" if len(view.legal) == 1:
                return False
            case "":
                pass
            case _:
                return False
        self._prompt(view)
        return True

    def _undo(self, view: View) -> None:
        if self.onlooker is None:
            self.screen.show("Undo is for one person playing against bots.")
            return
        earlier = list(self.state.positions())[:-1]
        while earlier and (earlier[-1].turn != view.seat or len(earlier[-1].legal) == 1):
            earlier.pop()
        if not earlier:
            self.screen.show("You have made no move to undo.")
            return
        # Discards, like partners, are chosen together and so taken back together.
        phase = earlier[-1].view(None).phase
        together = phase in ("discard", "exchange", "partner")
        while together and earlier[-2].turn == view.seat and earlier[-2].view(None).phase == phase:
            earlier.pop()
        taken_back = len(self.state.moves) - len(earlier[-1].moves)
        self.state = earlier[-1]
        self._save()
        self.screen.show(f"Took back {counted(taken_back, 'move')}.")
