"""Compiling the kernels of a study, or loading them, before they are wanted."""

from bowers.games import GAMES
from bowers.study import rollouts
from bowers.study.dealing import dealing_of
from bowers.study.table import PLAY_ON, StudyTable


def prepare() -> None:
    game = GAMES["euchre"]
    table = StudyTable(game, game.configure(None, None, {}))
    dealing = dealing_of(table.translation)
    drawn = table.draw(dealing, 0, 1)
    rollouts.draw_packs(dealing.setting, dealing.forks, 0, drawn.packs)
    table.try_plans(0, drawn.deals, [PLAY_ON])
