"""What the lobby offers, all of it derived from what the games and bots declare."""

from functools import lru_cache
from typing import Any, cast

from bowers.app.protocol import limits, lobby
from bowers.app.protocol.messages import NewTable
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Labelled, RulesInForce
from bowers.app.rooms.services import Bots
from bowers.app.rooms.settings import RoomSettings, Seat
from bowers.bots import temperament
from bowers.core import house_rules
from bowers.core.errors import BadOption, BadOptions
from bowers.core.game import Game
from bowers.core.options import Option
from bowers.core.words import quoted, suggestion
from bowers.games import GAMES, find_game, lessons_file, new

PROTOCOL = 1

PHRASES = ("Hello", "Good luck", "Well played", "Thank you", "Sorry, partner", "One moment", "Good game")
"""All that strangers may say, until they agree to more."""

_BOT_HELP = {
    "random": "Makes any legal move.",
    "book": "A club player who goes by rules of thumb.",
    "novice": "A beginner, who loses count of the cards and misjudges anything close.",
    "steady": "A fair player, who now and then takes the second-best move.",
    "instinct": "A strong player who moves at once, from long practice.",
    "expert": "Thinks hard about how the unseen cards lie, and reads the bids and the play.",
}
_TEMPERAMENTS: list[lobby.Temperament] = [
    {"name": "cautious", "help": "Passes the close hands, and so takes about a quarter fewer contracts."},
    {"name": "bold", "help": "Bids the close hands, and so takes about a quarter more contracts."},
]


def catalogue(bots: Bots, within: limits.Limits) -> lobby.Catalogue:
    return {
        "protocol": PROTOCOL,
        "games": [_game(game) for game in GAMES.values()],
        "bots": list(map(_level, bots.levels)),
        "default_bot": bots.default,
        "phrases": list(PHRASES),
        "limits": {
            "name": limits.NAME_LENGTH,
            "chat": limits.CHAT_LENGTH,
            "clock": within.clock_seconds,
            "pace": limits.PACE_SECONDS,
            "file": within.file_bytes,
        },
    }


def _level(name: str) -> lobby.Level:
    temperaments = _TEMPERAMENTS if name in temperament.LEVELS else []
    return {"name": name, "help": _BOT_HELP.get(name, ""), "temperaments": temperaments}


def _game(game: Game) -> lobby.Game:
    """What `bowers games --json` prints, with presets and options as protocol 1 spells them."""
    return {
        **cast(lobby.Game, game.to_json()),
        "has_lessons": lessons_file(game.name).is_file(),
        "default_players": game.presets[game.default_preset],
        "usual_preset": game.usual_preset,
        "learnt": dict(game.learnt),
        "presets": [_preset(game, name) for name in game.presets],
        "options": [_option(option, game.default_preset) for option in game.options.values()],
        "common": list(game.rules.common),
        "topics": [
            {"title": title, "options": list(names)} for title, names in house_rules.topics(game).items()
        ],
    }


def _preset(game: Game, name: str) -> lobby.Preset:
    options, added = game.configure(None, name, {}), dict(game.suggested.get(name, {}))
    return {
        "name": name,
        "players": options.players,
        "options": options.chosen(),
        "summary": house_rules.summary(game, options),
        "suggested": {
            "options": added,
            "summary": house_rules.summary(game, game.configure(None, name, added)),
        },
    }


def _option(option: Option, preset: str) -> lobby.GameOption:
    listed = option.to_json()
    return {
        **_labelled(option),
        "type": listed["type"],
        "default": option.default(preset),
        "choices": listed["choices"] or None,
        "min": listed.get("least"),
        "max": listed.get("most"),
    }


def _labelled(option: Option) -> Labelled:
    listed = option.to_json()
    return cast(Labelled, {key: listed[key] for key in Labelled.__annotations__})


def describe(settings: RoomSettings) -> RulesInForce:
    """The rules in force at a table. Tables share the answer, so it must not be changed."""
    return _described(settings.game, len(settings.seats), settings.preset, tuple(settings.options.items()))


@lru_cache(maxsize=256)
def _described(name: str, players: int, preset: str, chosen: tuple[tuple[str, Any], ...]) -> RulesInForce:
    game = GAMES[name]
    options = game.unchecked(players, preset, dict(chosen))
    in_force = [(game.options[option], value) for option, value in chosen]
    idle, usual = options.idle(), game.defaults(preset, options.players)
    return {
        "game": game.name,
        "title": game.title,
        "players": players,
        "preset": preset,
        "options": dict(chosen),
        "teams": _teams(name, players, preset, chosen),
        "rules": [
            {
                **_labelled(option),
                "value": value,
                "changed": value != usual[option.name],
                "applies": option.name not in idle,
                "said": option.said(value),
            }
            for option, value in in_force
        ],
        "summary": house_rules.summary(game, options),
    }


def check(settings: RoomSettings) -> lobby.Checked:
    """The rules in force, and what is dealt under them."""
    game = GAMES[settings.game]
    options = game.configure(len(settings.seats), settings.preset, settings.options)
    return {
        **describe(settings),
        "pack": list(game.table.pack(options)),
        "hand_size": game.table.cards_each(options),
        "turns_up": game.table.turns_up,
    }


def teams(settings: RoomSettings) -> list[list[int]]:
    return _teams(settings.game, len(settings.seats), settings.preset, tuple(settings.options.items()))


@lru_cache(maxsize=256)
def _teams(game: str, players: int, preset: str, options: tuple[tuple[str, Any], ...]) -> list[list[int]]:
    return [list(team) for team in new(game, players, preset, 0, **dict(options)).view(None).table.teams]


def levels(wanted: str | list[str] | None, players: int, bots: Bots) -> list[str]:
    """The bot for each seat."""
    chosen = wanted if isinstance(wanted, list) else [bots.default if wanted is None else wanted] * players
    if len(chosen) != players:
        raise Refusal("bad_options", f"bots must be one name, or a list of {players}, one for each seat.")
    return [_bot(name, temperament.parted(name).temperament, bots) for name in chosen]


def _bot(name: str, leaning: str | None, bots: Bots) -> str:
    if (level := temperament.parted(name).level) not in bots.levels:
        raise Refusal(
            "bad_options", f"There is no bot called {quoted(name)}. {suggestion(level, bots.levels)}"
        )
    try:
        return temperament.given(name, leaning)
    except BadOptions as error:
        raise Refusal("bad_options", str(error)) from None


def check_clock(seconds: int | None, within: limits.Limits) -> None:
    least, most = within.clock_seconds
    if seconds and not least <= seconds <= most:
        raise Refusal("bad_request", f"The clock must be {least} to {most} seconds, or 0 for none.")


def settings_for(
    requested: NewTable, bots: Bots, within: limits.Limits = limits.DEFAULT_LIMITS, seat: int = 0
) -> RoomSettings:
    """A table with every default settled, still without its host and its secret. He will take `seat`."""
    check_clock(requested.clock, within)
    try:
        game = find_game(requested.game)
        configure = house_rules.fitted if requested.fit else Game.configure
        options = configure(game, requested.players, requested.preset, requested.options)
    except BadOption as error:
        label = game.options[error.name].label
        raise Refusal("bad_options", f"“{label}” {error.complaint}", option=error.name) from None
    except BadOptions as error:
        raise Refusal("bad_options", str(error)) from None
    names = levels(requested.bots, options.players, bots)
    if requested.partner is not None:
        sides = _teams(game.name, options.players, options.preset, tuple(options.chosen().items()))
        for other in temperament.partners_of({seat}, sides):
            names[other] = _bot(names[other], requested.partner, bots)
    return RoomSettings(
        game=game.name,
        preset=options.preset,
        options=options.chosen(),
        pace=requested.pace,
        clock=requested.clock,
        hints=requested.hints,
        host="",
        secret="",
        seats=tuple(Seat(bot=name) for name in names),
    )
