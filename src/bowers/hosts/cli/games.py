"""`bowers games` and `bowers rules`."""

import json

from bowers.games import GAMES, find_game, manual
from bowers.hosts.cli.flags import Ascii, AsJson, GameName


def games(as_json: AsJson = False, ascii_only: Ascii = False) -> None:
    """List the games."""
    if as_json:
        print(json.dumps([game.to_json() for game in GAMES.values()], indent=2))
        return
    from bowers.hosts.terminal.pages import show_games
    from bowers.hosts.terminal.screen import Screen

    show_games(Screen(ascii_only))


def rules(game: GameName, as_json: AsJson = False, ascii_only: Ascii = False) -> None:
    """Show a game's rules and options."""
    found = find_game(game)
    if as_json:
        print(json.dumps({**found.to_json(), "rules": manual(found.name)}, indent=2))
        return
    from bowers.hosts.terminal.pages import show_rules
    from bowers.hosts.terminal.screen import Screen

    show_rules(Screen(ascii_only), found)
