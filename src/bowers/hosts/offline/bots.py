"""The bots that need no compiler."""

import logging
from collections.abc import Collection

from bowers import bots
from bowers.app.rooms.services import FALLBACK, BotMove
from bowers.bots.instinct import weights
from bowers.core.view import View
from bowers.games import GAMES
from bowers.kernel.rules import plays_whole_deals

log = logging.getLogger(__name__)


def load_network(game: str, players: int) -> None:
    """As a table opens, so that the first bot to move does not keep it waiting."""
    if plays_whole_deals(GAMES[game]):
        weights.shipped(game, players)


class PlainBots:
    """The rooms' `Bots`. They think at once, since nobody else is waiting for the worker."""

    levels: Collection[str] = ("random", "book", "novice", "steady", "instinct")
    default = "instinct"

    async def decide(self, code: str, level: str, view: View, public: View, seed: int) -> BotMove:
        try:
            return BotMove(str(bots.bot(level, seed=seed).choose(view)))
        except Exception:
            log.exception("The %s bot failed; another moves for it.", level)
            return BotMove(str(bots.bot(FALLBACK, seed=seed).choose(view)), fallback=True)
