"""The games. docs/develop/adding-a-game.md shows how to add one."""

import secrets
from collections.abc import Sequence
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable

from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.setup import Setup, read_names, read_seed
from bowers.core.state import State
from bowers.core.words import quoted, slug, suggestion

_MODULES = ["euchre", "bid_euchre", "seven_hand", "call_ace", "five_hundred", "ecarte", "eureka"]
GAMES: dict[str, Game] = {
    game.name: game for game in (import_module(f"{__name__}.{module}").GAME for module in _MODULES)
}


def find_game(name: object) -> Game:
    """The game that a person means by a name such as `Écarté`, `five hundred` or `500`."""
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    key = slug(str(name)[:100])
    for game in GAMES.values():
        if key in map(slug, (game.name, game.title, *game.aliases)):
            return game
    raise BadOptions(f"There is no game called {quoted(name)}. {suggestion(key, GAMES)}")


def new(
    game: str,
    players: int | None = None,
    preset: str | None = None,
    seed: int | str | None = None,
    *,
    names: Sequence[str] | None = None,
    **options: bool | int | str,
) -> State:
    """A new game, cut for and dealt. Without a seed, the deals cannot be foreseen.

    `options` override those of the `preset`; `bowers rules GAME` lists both.

    >>> import bowers
    >>> state = bowers.new("five-hundred", 4, "modern", seed=1, target=300)
    >>> state.options["target"], [len(hand) for hand in state.hands]
    (300, [10, 10, 10, 10])
    """
    found = find_game(game)
    chosen = found.configure(players, preset, options)
    seed = secrets.randbits(63) if seed is None else read_seed(seed)
    return State.opening(Setup(found, chosen, seed, read_names(names, chosen.players)))


def manual(game: str) -> str:
    """A game's page of the manual, in Markdown. Until it has one, its guides stand in."""
    found = find_game(game)
    page = files(__package__) / "manual" / f"{found.name}.md"
    if page.is_file():
        return page.read_text(encoding="utf-8")
    return "\n\n".join([f"# {found.title}", found.blurb, *found.guide.values()]) + "\n"


def lessons_file(game: str) -> Traversable:
    """Where a game's lessons are, if it has any."""
    return files(__package__) / "lessons" / f"{game}.toml"
