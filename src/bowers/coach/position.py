"""A seat's view from what a player remembers: his hand, the turn-up, the score and the moves so far."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from bowers.coach.partial_replay import PLACES, CardsWanted, PartialReplay
from bowers.core.cards import Hand
from bowers.core.errors import BadOptions, BowersError
from bowers.core.game import Game
from bowers.core.holdings import Layout
from bowers.core.options import Options, whole_number
from bowers.core.setup import Setup
from bowers.core.spelling import read_cards
from bowers.core.state import State, laid_out
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.core.words import counted, quoted, slug
from bowers.games import find_game

LONGEST = 2000
"""Characters, in any one field."""


def position(
    game: str,
    hand: str,
    *,
    turn_up: str = "",
    seat: int | str = "first",
    score: str = "",
    moves: str = "",
    drawn: str = "",
    players: int | None = None,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
) -> View:
    """The view of the player in turn. Seat 0 is the eldest, so the dealer is the last seat.

    `hand` is as dealt, and `drawn` is what he took since, from the widow or stock. `moves` are separated by
    commas. Other players' discards are left out, except in écarté, where his are `draw 2` and his marking
    the king is `king`.
    """
    story, told = _begun(game, hand, turn_up, seat, score, moves, drawn, players, preset, options)
    story.skip_silence(to_my_choice=not told)
    if not told and story.view.kind not in (Kind.PLAY, Kind.DECLARE):
        told = [story.view.table.phase.passing] * story.me
    return story.after(told)


class Next(NamedTuple):
    view: View
    moves: list[str]
    """What may be added to `moves`."""
    cards: list[str]
    """What may be added to `drawn`, if the player has taken a card and has yet to say which."""
    spare: int = 0
    """How many cards at the end of `drawn` the moves do not draw."""


def what_next(**question: Any) -> Next:
    """For telling a deal move by move. It takes every argument of `position`, and assumes no passes."""
    story, told = _begun(**question)
    try:
        story.follow(told)
    except CardsWanted:
        view = story.view
        seen = {*view.dealt, *read_cards(question["drawn"]), *(card for e in view.log for card in e.cards)}
        return Next(view, [], [card for card in view.table.pack(view.table.options) if card not in seen])
    story.skip_silence()
    # The other player marks the king by no move of his own, so it is told after the move that led to it.
    denied = any(event.act == "no king" and event.seat != story.me for event in story.view.log[-2:])
    return Next(
        story.view,
        ["king"] * (denied and _can_be_told(question, [*told, "king"])) + story.choices(),
        [],
        len(story.to_draw),
    )


def _can_be_told(question: Mapping[str, Any], told: list[str]) -> bool:
    story, _ = _begun(**question)
    try:
        story.follow(told)
    except BowersError:
        return False
    return True


def _begun(
    game: str,
    hand: str,
    turn_up: str,
    seat: int | str,
    score: str,
    moves: str,
    drawn: str,
    players: int | None,
    preset: str | None,
    options: Mapping[str, object] | None,
) -> tuple[PartialReplay, list[str]]:
    found = find_game(game)
    if not found.table.has_tricks:
        raise BadOptions(
            f"{found.title} has no hidden hands. Write the game as a record, and ask about that."
        )
    if max(map(len, (hand, turn_up, score, moves, drawn))) > LONGEST:
        raise BadOptions(f"Each part of a position may have {LONGEST:,} characters at most.")
    rules = found.configure(players, preset, options or {})
    me = _seat(seat, rules.players)
    held, turned, taken = read_cards(hand), read_cards(turn_up), read_cards(drawn)
    story = PartialReplay(_dealt(found, rules, me, held, turned, taken, score), me, list(taken))
    return story, [move.strip() for move in re.split(r"[,;\n]", moves) if move.strip()]


def _seat(given: int | str, players: int) -> int:
    names = dict(zip(PLACES, range(players), strict=False)) | {"eldest": 0, "elder": 0, "dealer": players - 1}
    names |= {ordinal: seat for seat, ordinal in enumerate(("1st", "2nd", "3rd", "4th", "5th", "6th", "7th"))}
    seat = names.get(slug(given), whole_number(given)) if isinstance(given, str) else whole_number(given)
    if seat is None or seat not in range(players):
        places = ", ".join(PLACES[: players - 1])
        raise BadOptions(
            f"The seat is {places} or dealer, counting from the dealer's left, not {quoted(given)}."
        )
    return seat


def _dealt(game: Game, rules: Options, me: int, held: Hand, turned: Hand, taken: Hand, score: str) -> State:
    """Any deal in which I hold these cards."""
    pack, size = list(game.table.pack(rules)), game.table.cards_each(rules)
    if len(held) != size:
        raise BadOptions(f"A hand of {game.title} is dealt {size} cards, and this has {len(held)}.")
    if len(turned) != game.table.turns_up:
        raise BadOptions(f"{game.title} turns up {'no card' if len(turned) == 1 else 'one card: say which'}.")
    for card in (*held, *turned, *taken):
        if card not in pack:
            copies = game.table.pack(rules).count(card)
            wrong = ("is not in this pack", "is named twice", "is named more than twice")[copies]
            raise BadOptions(f"{card} {wrong}.")
        pack.remove(card)
    pack += taken
    hands = [held if seat == me else [pack.pop(0) for _ in range(size)] for seat in range(rules.players)]
    layout = Layout(tuple(tuple(sorted(cards)) for cards in hands), (*turned, *pack))
    dealer = rules.players - 1
    teams = game.table(rules, 1, dealer, (0,) * rules.players).teams
    state = laid_out(Setup(game, rules, 0), layout, dealer, _scores(score, me, teams))
    if state.over or state.view(None).table.already_decided():
        raise BadOptions("The game is over at that score.")
    return state


def _scores(text: str, me: int, teams: tuple[tuple[int, ...], ...]) -> tuple[int, ...]:
    """`7-9` is my side's score first, then each other's, round to the left."""
    players = sum(map(len, teams))
    # A dash straight after a figure is a separator, and any other is a minus.
    figures = re.sub(r"(?<=\d) (?:-|to) |(?<=\d)[-–]|[,:/]", " ", text).replace("−", "-").split()
    points = [whole_number(figure) for figure in figures] or [0] * len(teams)
    if len(points) != len(teams) or not all(p is not None and abs(p) <= 10**6 for p in points):
        raise BadOptions(f"The score is {counted(len(teams), 'number')}, yours first, not {quoted(text)}.")
    return tuple(points[(seat - me) % len(teams)] or 0 for seat in range(players))
