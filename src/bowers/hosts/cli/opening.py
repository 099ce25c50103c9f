"""Opening a record for a command whose own output has no place for what the reader had to say."""

from pathlib import Path

from bowers.core.state import State
from bowers.hosts.cli.progress import say
from bowers.records import load
from bowers.records.import_gaps import gaps_of, remarks_of


def opened(file: Path | str) -> State:
    return announced(load(file))


def announced(state: State) -> State:
    for remark in remarks_of(state):
        say(remark)
    if any(gaps.cards for gaps in gaps_of(state).values()):
        say("The file does not show every card, so some are placed by guess.")
    return state
