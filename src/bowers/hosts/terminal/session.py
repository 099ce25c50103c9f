"""One session at the terminal: the loop of showing, asking, playing and saving."""

import os
import shlex
import subprocess
import time
from pathlib import Path
from random import Random

from rich.text import Text

from bowers import bots
from bowers.bots import loader, timing
from bowers.bots.base import Bot, Choice
from bowers.bots.delays import STAND_IN
from bowers.bots.temperament import in_place_of
from bowers.core.errors import BowersError, UnreadableMove
from bowers.core.state import State
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.core.words import counted, slug
from bowers.hosts.terminal import narration, pages, prompting, saves
from bowers.hosts.terminal.lines import play_line
from bowers.hosts.terminal.screen import Screen
from bowers.hosts.terminal.seat_history import stand_ins
from bowers.hosts.terminal.seating import PERSON, as_listed, company, users_bots
from bowers.hosts.terminal.understudy import Understudy
from bowers.hosts.warm_up import needs_compiler
from bowers.records import dumps, proxies
from bowers.tricks.claiming import play_out, why_no_claim

_RECAP = 40
"""How many events to tell again when a game is resumed."""


class Session:
    def __init__(self, screen: Screen, state: State, path: Path, resumed: bool = False) -> None:
        seats = company(state)
        assert seats is not None
        assert state.names is not None
        self.screen, self.state, self.path, self.names = screen, state, path, state.names
        self.seats = seats
        self.people = [seat for seat, who in enumerate(seats) if who == PERSON]
        self.bots = {
            seat: loader.bot_factory(who)(f"{state.seed}/{seat}")
            for seat, who in enumerate(seats)
            if who != PERSON
        }
        self.stand_ins = stand_ins(state)
        self.understudy = Understudy(screen)
        self.secretive = len(self.people) > 1 and any(state.view(None).hand_sizes)
        """Whether people must hide their cards from each other."""
        self.onlooker = self.people[0] if len(self.people) == 1 else None
        """Whose news may always be on the screen."""
        self.keyboard: int | None = None
        self.unread: dict[int, list[Text]] = {seat: [] for seat in self.people if self.secretive}
        self.unsaved = False
        self.resumed, self.first_path = resumed, path
        self.claims: list[tuple[State, int]] = []
        """Where each claim was made, and how many moves the game had after it."""

    def run(self) -> None:
        with saves.keeping(self.state, self.path, self.resumed) as self._file:
            self._play()
            self._farewell()

    def _play(self) -> None:
        try:
            self._save()
            self._welcome()
            while self.state.turn is not None:
                if self.state.turn in self.bots:
                    self._bot_moves(self.state.turn)
                else:
                    self._person_moves(self.state.turn)
        except (EOFError, KeyboardInterrupt):
            self._hide_cards()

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
        return narration.deal_so_far(self.screen, view, self.names, max(0, view.public_log.length - _RECAP))

    def _farewell(self) -> None:
        screen, view = self.screen, self.state.view(None)
        screen.show("")
        if view.over:
            screen.show(*proxies.remarks(self.state), narration.verdict(screen, view, self.names))
        self._save()  # Ctrl-C may have come between a move and its saving.
        if self.unsaved:
            raise BowersError(f"The game could not be saved in {self.path}.")
        file = _for_the_shell(self.path)
        resume = view.game if self.path == self.first_path and self.path.parent == saves.folder() else file
        if users_bots(self.state) and not saves.is_own(self.path):
            resume += f" --seats {_for_the_shell(as_listed(self.state))}"
        screen.say(
            f"To go over it: bowers review {file}"
            if view.over
            else f"Saved. To go on: bowers play {resume} --resume"
        )

    def _save(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._file.write(dumps(self.state).encode())
        except OSError as error:
            if not self.unsaved:
                problem = (
                    f"Cannot save in {self.path}: {error.strerror}. Play goes on; each move tries again."
                )
                self.screen.show(self.screen.text(problem, "bold red"))
            self.unsaved = True
        else:
            self.unsaved = False
        if self._file.path != self.path:
            taken, self.path = self.path, self._file.path
            self.screen.say(
                f"Another program has written {taken}. This game is now kept in {self.path}.", "bold red"
            )

    def _advance(self, after: State) -> None:
        before, self.state = self.state, after
        self._save()
        if after.turn != self.keyboard or after.deal != before.deal:
            self._hide_cards()
        watching = self.onlooker if self.keyboard is None else self.keyboard
        self.screen.show(*narration.news(self.screen, before, after, watching, self.names))
        for seat, unread in self.unread.items():
            if seat != watching:
                unread += narration.news(self.screen, before, after, seat, self.names)
        if after.deal != before.deal and self.people:
            self.screen.pause(3)

    def _hide_cards(self) -> None:
        if self.keyboard is not None:
            self.screen.wipe()
            self.keyboard = None

    def _bot_moves(self, seat: int) -> None:
        began, view, public = time.monotonic(), self.state.view(seat), self.state.view(None)
        # How long a bot takes must not tell a person whether its move was forced, or easy.
        decoy = timing.decoy(public, Random()) if self.people else None
        level, bot = self.seats[seat], self.bots[seat]
        with self.screen.thinking(self.names[seat]):
            # Bots alone keep nobody from his turn, and their game should depend only on the seed.
            if self.people and needs_compiler(level) and self.understudy.must_play(public):
                level, bot = STAND_IN, bots.bot(in_place_of(level, STAND_IN), f"{self.state.seed}/{seat}")
            try:
                move, why = _choice(bot, level, view, decoy)
            except Exception as fault:  # Whatever ails a bot, the game must go on.
                move, why = bots.bot("book", 0).explain(view)
                cause = fault if isinstance(fault, loader.BotFault) else repr(fault)
                self.screen.show(f"{self.names[seat]}'s bot failed ({cause}), so `book` moved for it.")
            taken = time.monotonic() - began
            seeming = timing.on_the_beat(level, public, taken) if self.people else taken
            # Eureka's turns are long strings of small moves.
            pause = self.screen.pace * (1 if view.hand and move.verb != "discard" else 0.3)
            time.sleep(max(seeming, pause) - taken)
        if why and not self.people and len(view.legal) > 1:
            self.screen.show(self.screen.sentence(f"    ({{{seat}}}: {why})", self.names, "dim"))
        after = self.state.play(move)
        own = seat not in self.stand_ins and level == self.seats[seat]
        self._advance(after if own else _last_made_by(after, "stand_in"))

    def _person_moves(self, seat: int) -> None:
        screen, view = self.screen, self.state.view(seat)
        # Among people even a player with no choice is asked, so that being asked tells nothing.
        if view.table.phase.formality and len(view.legal) == 1 and not self.secretive:
            self._advance(self.state.play(view.legal[0]))
            return
        if self.secretive and self.keyboard != seat:
            screen.show("")
            screen.ask(f"Pass the keyboard to {self.names[seat]}, then press Enter. ")
            screen.wipe()
            self.keyboard = seat
            screen.show(*self.unread[seat])
            self.unread[seat].clear()
        prompting.draw(screen, view, self.names)
        if any(map(needs_compiler, self.seats)):
            self.understudy.warm_up.begin(view)  # Only now, since loading would slow the drawing.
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
                    if view.kind is Kind.EXCHANGE and after.turn != seat:
                        screen.clear()  # The rules of écarté forbid looking back at the discards.
                    self._advance(after)

    def _obey(self, command: str, view: View) -> bool:
        """Carry out a command, if the line is one."""
        if command in ("quit", "exit"):
            raise EOFError
        if command == "undo":
            self._undo()
            return True
        if command in ("claim", "claim-the-rest"):
            self._claim(view)
            return True
        if command == "hint":
            prompting.hint(self.screen, self.understudy.advise(view), view, self.names)
            return True
        answered = prompting.answer(self.screen, command, view, self.names)
        if command in ("score", "scores"):
            self.screen.show(*proxies.remarks(self.state))
        return answered

    def _claim(self, view: View) -> None:
        screen, state = self.screen, self.state
        moves = play_out(state)
        if not moves:
            reason = why_no_claim(view) or "For all that you can see, someone else may yet take a trick."
            screen.show(screen.text(reason, "yellow"))
            return
        self._hide_cards()
        shown = f"  {{{view.seat}}} claimed the rest, showing {' '.join(view.hand)}."
        screen.show(told := screen.sentence(shown, self.names, "bold"))
        for unread in self.unread.values():
            unread.append(told)
        self.claims.append((state, len(state.moves) + len(moves)))
        for move in moves:
            self._advance(_last_made_by(self.state.play(move), "claim"))

    def _undo(self) -> None:
        if self.onlooker is None:
            self.screen.show("Undo is for one person playing against bots.")
        elif earlier := _before_last_decision(self.state, self.onlooker):
            if self.claims and len(earlier.moves) < self.claims[-1][1]:
                claimed, _ = self.claims.pop()
                earlier = min(earlier, claimed, key=lambda state: len(state.moves))
            taken_back = len(self.state.moves) - len(earlier.moves)
            self.state = proxies.noting(earlier, proxies.made_by(earlier))
            self._save()
            self.screen.show(f"Took back {counted(taken_back, 'move')}.")
        else:
            self.screen.show("You have made no move to undo.")


def _choice(bot: loader.BotLike, name: str, view: View, decoy: View | None) -> Choice:
    # A user's bot may remember what it is shown, so it gets no decoy.
    if loader.is_class(name) or not isinstance(bot, Bot):
        return Choice(loader.checked_move(bot, view, lambda: name), "")
    if decoy and len(view.legal) == 1:
        bot.explain(decoy)
    return bot.explain(view)


def _last_made_by(state: State, proxy: proxies.Proxy) -> State:
    return proxies.noting(state, proxies.made_by(state) | {len(state.moves) - 1: proxy})


def _before_last_decision(state: State, seat: int) -> State | None:
    earlier = list(state.positions())[:-1]
    while earlier and (earlier[-1].turn != seat or len(earlier[-1].legal) == 1):
        earlier.pop()
    if not earlier:
        return None
    # Discards, like partners, are chosen together and so taken back together.
    last = earlier[-1].view(None)
    together = last.kind in (Kind.DISCARD, Kind.EXCHANGE, Kind.PARTNER)
    while together and earlier[-2].turn == seat and earlier[-2].view(None).phase == last.phase:
        earlier.pop()
    return earlier[-1]


def _for_the_shell(word: Path | str) -> str:
    # Windows' command prompt does not know single quotes.
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(str(word))
