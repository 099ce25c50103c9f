"""Where the terminal keeps its games, and finding one to resume."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from bowers.core.errors import BadOptions, BadRecord
from bowers.core.state import State
from bowers.games import find_game
from bowers.hosts.terminal.seating import company
from bowers.records import load
from bowers.system.folders import data_folder
from bowers.system.single_writer import GuardedFile, InUse


def folder() -> Path:
    return data_folder() / "records"


def is_own(path: Path) -> bool:
    """Whether only this user's own play can have put a record there."""
    return path.resolve().parent == folder().resolve()


def new_path(state: State, chosen: Path | None) -> Path:
    """A file for a game's record. It is never one that holds something else."""
    if chosen and chosen.exists():
        raise BadOptions(f"{chosen} is there already. Choose another file, or --resume this one.")
    if chosen and not chosen.parent.is_dir():
        raise BadOptions(f"There is no folder {chosen.parent} to save in.")
    stem = f"{state.game}-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (folder() / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
    return chosen or next(path for path in paths if not path.exists())


def reopen(wanted: str | None, chosen: Path | None) -> tuple[State, Path, Path]:
    """The game, where it is, and where to save it. `wanted` is a record, a game's name, or nothing."""
    if wanted and (Path(wanted).is_file() or Path(wanted).suffix):
        source = Path(wanted)
    elif chosen and chosen.exists():
        source = chosen
    else:
        source = _latest(wanted and find_game(wanted).name)
    state = load(source)
    if state.over:
        raise BadOptions(f"The game in {source} is over. `bowers replay` shows it.")
    # A record written by hand has comments and a layout that saving over it would lose.
    ours = company(state) is not None and chosen in (None, source)
    return state, source, source if ours else new_path(state, None if chosen == source else chosen)


@contextmanager
def keeping(state: State, path: Path, resumed: bool) -> Iterator[GuardedFile]:
    """The file for a session's saves. A game that is being played elsewhere cannot be resumed."""
    with GuardedFile(path) as file:
        try:
            file.lock()
        except InUse:
            # Two new games may pick one name in the same second. The later is saved beside the earlier.
            if resumed:
                raise
        file.note()
        if not _holds(path, state):
            file.disown()
        yield file


def _holds(path: Path, state: State) -> bool:
    """The file may have changed between reading it and locking it."""
    try:
        saved = load(path)
    except BadRecord:
        return False
    return (saved.moves, saved.hands) == (state.moves, state.hands)


def _latest(game: str | None) -> Path:
    for path in sorted(
        folder().glob(f"{game or '*'}-*.toml"), key=lambda p: p.stat().st_mtime_ns, reverse=True
    ):
        try:
            if not load(path).over:
                return path
        except BadRecord as error:
            # Passing over it would quietly resume an older game.
            raise BadRecord(f"{error} Mend or remove it, or name another record to resume.") from None
    raise BadOptions(f"There is no unfinished game {f'of {game} ' if game else ''}to resume.")
