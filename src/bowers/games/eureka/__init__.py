"""Eureka, the Lion Coffee letter game: be first to build the sentence, with your neighbours' tiles."""

from bowers.core.game import Game
from bowers.games.eureka.phases import BUILDING, GUARDING, STARTING
from bowers.games.eureka.sentence import EurekaOptions
from bowers.games.eureka.table import Eureka

GAME = Game(
    name="eureka",
    title="Eureka",
    blurb="A race to spell a sentence from letter tiles, most of them taken from your neighbours.",
    players=(2, 3, 4, 5),
    presets={"classic": 3},
    rules=EurekaOptions,
    table=Eureka,
    phases=(STARTING, BUILDING, GUARDING),
)
