"""What a club needs no server for: the score pad, and a chart to print."""

from collections.abc import Iterator
from contextlib import contextmanager

from bowers.app.protocol import club as wire
from bowers.app.protocol.refusal import Code, Refusal
from bowers.club import schedule
from bowers.club.evening import Clash, CommandRefused, Forbidden
from bowers.club.pad import Rules, club_games, pad_for
from bowers.club.seating import Seating
from bowers.core.errors import BadOption, BowersError
from bowers.games import find_game

_CODES: dict[type, Code] = {Clash: "stale", Forbidden: "forbidden", CommandRefused: "conflict"}


@contextmanager
def as_refusals() -> Iterator[None]:
    """Turns the club's errors into the wire's."""
    try:
        yield
    except BowersError as error:
        raise Refusal(_CODES.get(type(error), "bad_options"), str(error)) from None


def rules_of(requested: wire.ClubRules) -> Rules:
    """With every option spelled out. A refusal has the form's words."""
    with as_refusals():
        try:
            return Rules(requested.game, requested.preset, requested.options).in_full()
        except BadOption as error:
            label = find_game(requested.game).options[error.name].label
            raise Refusal("bad_options", f"“{label}” {error.complaint}", option=error.name) from None


def pad_games() -> wire.PadGames:
    return {"games": [game.name for game in club_games()]}


def score_pad(question: wire.PadQuestion) -> wire.PadAnswer:
    with as_refusals():
        pad = pad_for(rules_of(question))
        lines = [pad.line(entry) for entry in question.entries]
    verdict = pad.verdict(lines)
    return {
        "contracts": list(pad.contracts),
        "goal": pad.goal,
        "lines": lines,
        "winners": list(verdict.winners),
        "counted": verdict.deals,
    }


def chart(question: wire.ChartQuestion) -> wire.Chart:
    pairs = question.pairs
    with as_refusals():
        count = schedule.full_evening(question.players, pairs) if question.rounds is None else question.rounds
        rounds = schedule.schedule(question.players, count, pairs=pairs, seed=question.seed)
    return {"rounds": list(map(drawn, rounds)), "compromises": schedule.compromises(rounds, pairs=pairs)}


def drawn(seating: Seating, ends: float | None = None) -> wire.RoundDrawn:
    return {"tables": [(a, b, c, d) for a, b, c, d in seating.tables], "out": list(seating.out), "ends": ends}
