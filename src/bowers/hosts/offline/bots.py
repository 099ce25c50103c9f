"""The bots that need no compiler."""

import logging
from collections.abc import Collection

from bowers import bots
from bowers.app.rooms.services import FALLBACK, BotMove
from bowers.app.rooms.settings import RoomSettings
from bowers.bots.instinct import weights
from bowers.core.view import View
from bowers.games import GAMES

log = logging.getLogger(__name__)


def load_network(settings: RoomSettings) -> None:
    """As a table opens, so that the first bot to move does not keep it waiting."""
    game = GAMES[settings.game]
    if game.table.has_tricks:
        options = game.unchecked(len(settings.seats), settings.preset, settings.options)
        weights.shipped(weights.trained_for(game, options))


class PlainBots:
    """The rooms' `Bots`. They think at once, since nobody else is waiting for the worker."""

    levels: Collection[str] = ("random", "book", "novice", "steady", "instinct")
    default = "instinct"

    async def decide(
        self, code: str, level: str, view: View, public: View, seed: int, exact: bool
    ) -> BotMove:
        try:
            return BotMove(str(bots.bot(level, seed=seed).choose(view)))
        except Exception:
            log.exception("The %s bot failed; another moves for it.", level)
            return BotMove(str(bots.bot(FALLBACK, seed=seed).choose(view)), fallback=True)
