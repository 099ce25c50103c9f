"""Our options that EGN has no name for. They travel in the last line of a file's description."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bowers.core.errors import BadRecord
from bowers.core.state import State, deals_of
from bowers.games import GAMES
from bowers.games.euchre import Euchre

_HEADING = "Bowers options:"
_LINE = re.compile(rf"(?m)^{_HEADING}((?: \w++=\w++)++)\s*+\Z")
_SCORING = ("alone_takes_five", "four_for_one", "super_euchre")


def described(description: str, options: Mapping[str, Any], most: int) -> str:
    """The description, cut to leave room for the options."""
    if not options:
        return description
    said = (
        f"{name}={str(value).lower() if isinstance(value, bool) else value}"
        for name, value in options.items()
    )
    line = " ".join([_HEADING, *said])
    return f"{description[: most - len(line) - 1]}\n{line}".lstrip("\n")


def parted(description: str) -> tuple[str, dict[str, str]]:
    """The description proper, and the options at the end of it."""
    if not (found := _LINE.search(description)):
        return description, {}
    return description[: found.start()].removesuffix("\n"), dict(each.split("=") for each in found[1].split())


def refuse_if_misread(state: State) -> None:
    """Other programs work out the score from the ruleset alone, and must get it right."""
    for table, _ in deals_of(state):
        assert isinstance(table, Euchre)
        if name := _bearing_on(table):
            label = GAMES["euchre"].options[name].label
            raise BadRecord(
                f'EGN has no name for the rule "{label}", so other programs would get deal {table.number} '
                "wrong. Save this game as a Bowers record (.toml)."
            )


def _bearing_on(table: Euchre) -> str | None:
    options = table.options
    if options.win_by_two and 0 < options.target <= max(table.scores_before):
        return "win_by_two"
    if not table.finished or table.maker is None:
        return None
    plain = table.copy()
    plain.scores, plain.awards = table.scores_before, ()
    for name in _SCORING:
        if getattr(options, name):
            off: dict[str, Any] = {name: False}
            plain.options = replace(plain.options, **off)
            if plain.reckon(table.won).scores != table.scores:
                return name
    return None
