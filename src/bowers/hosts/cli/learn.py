"""`bowers learn`: a game's lessons."""

from typing import Annotated

import typer

from bowers.core.errors import BadOptions
from bowers.hosts.cli.flags import Ascii, GameName


def learn(
    game: GameName,
    lesson: Annotated[int, typer.Option(min=1, metavar="N", help="The lesson to begin with.")] = 1,
    ascii_only: Ascii = False,
) -> None:
    """Learn a game in five minutes, by playing set deals."""
    from bowers.coach.lessons import lessons
    from bowers.hosts.terminal.learning import teach
    from bowers.hosts.terminal.screen import Screen

    course = lessons(game)
    if lesson > len(course):
        raise BadOptions(f"--lesson must be from 1 to {len(course)} for this game.")
    teach(Screen(ascii_only), course, lesson)
