"""The outcomes of an unfinished match, kept on disk so that it can go on where it stopped."""

import contextlib
import hashlib
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from bowers.arena.match import Match, Trial, TrialResult
from bowers.bots.loader import files_of
from bowers.system.code_hash import code_hash
from bowers.system.folders import cache_folder
from bowers.system.single_writer import InUse, Lock

# The full stop marks a line that was written to its end.
_LINE = re.compile(
    rb"^(deal|game) (\d{1,12}) (\d\d?) (\d\d?) (-?\d{1,30}(?:/[1-9]\d{0,9})?) ([012])((?: -?\d{1,30})*)\.$",
    re.MULTILINE,
)


class Checkpoint:
    """Named for the match and the code that plays it, so that an edited bot starts afresh."""

    def __init__(self, match: Match) -> None:
        name = hashlib.sha256(ascii((match, code_hash(files_of(match.bots)))).encode()).hexdigest()[:20]
        self.path = cache_folder() / "arena" / f"{name}.txt"
        self.trouble: str | None = None
        """Why progress could not be saved. The match goes on regardless."""
        self.in_use = False

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Keep other runs of this match from the file. If one has it already, leave it to that one."""
        lock = Lock(self.path)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lock.take()
        except InUse:
            self.in_use, self.trouble = True, f"{self.path.parent}: another run of this match is saving there"
        except OSError:
            pass  # `add` will say why.
        try:
            yield
        finally:
            lock.release()

    def read(self) -> dict[Trial, TrialResult]:
        if self.in_use:
            return {}
        try:
            lines = _LINE.findall(self.path.read_bytes())
        except OSError:
            return {}
        return {
            Trial(kind.decode(), int(number), (int(first), int(second))): TrialResult(
                Fraction(value.decode()), int(unfinished), tuple(map(int, scores.split()))
            )
            for kind, number, first, second, value, unfinished, scores in lines
        }

    def add(self, outcomes: Mapping[Trial, TrialResult]) -> None:
        if self.in_use:
            return
        fields = (
            (t.kind, t.number, *t.pairing, o.value, o.unfinished, *o.scores) for t, o in outcomes.items()
        )
        lines = [f"\n{' '.join(map(str, each))}." for each in fields]
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write("".join(lines).encode())
        except OSError as error:
            self.trouble = f"{self.path.parent}: {error.strerror}"

    def discard(self) -> None:
        if not self.in_use:
            with contextlib.suppress(OSError):
                self.path.unlink()
