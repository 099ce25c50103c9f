"""A parlor for euchre, seven-hand, call-ace, five hundred, écarté and Eureka."""

from bowers.bots import bot
from bowers.core.errors import AmbiguousMove, BadOptions, BadRecord, BowersError, IllegalMove, UnreadableMove
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.core.view import View
from bowers.games import new
from bowers.records import dumps, load, loads
from bowers.solver import solve, solve_all
from bowers.study.coach.advice import advise
from bowers.study.coach.review import review

__all__ = [
    "AmbiguousMove",
    "BadOptions",
    "BadRecord",
    "BowersError",
    "IllegalMove",
    "Move",
    "State",
    "UnreadableMove",
    "View",
    "advise",
    "bot",
    "dumps",
    "load",
    "loads",
    "new",
    "review",
    "solve",
    "solve_all",
]
