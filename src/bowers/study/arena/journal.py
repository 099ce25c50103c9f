"""The outcomes of an unfinished match, kept on disk so that it can go on where it stopped."""

import contextlib
import hashlib
import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

import platformdirs

import bowers
from bowers.study.arena.entrants import source_of
from bowers.study.arena.match import Match, Outcome, Trial

# The full stop marks a line that was written to its end.
_LINE = re.compile(rb"^(deal|game) (\d{1,12}) (-?\d{1,30}(?:/[1-9]\d{0,9})?) ([012])\.$", re.MULTILINE)


class Journal:
    """Named for the match and the code that plays it, so that an edited bot starts afresh."""

    def __init__(self, match: Match) -> None:
        digest = hashlib.sha256(repr(match).encode())
        for path in _sources(match):
            with contextlib.suppress(OSError):
                digest.update(path.read_bytes())
        self.path = platformdirs.user_cache_path("bowers") / "arena" / f"{digest.hexdigest()[:20]}.txt"
        self.trouble: str | None = None
        """Why progress could not be saved. The match goes on regardless."""

    def read(self) -> dict[Trial, Outcome]:
        try:
            lines = _LINE.findall(self.path.read_bytes())
        except OSError:
            return {}
        return {
            Trial(kind.decode(), int(number)): Outcome(Fraction(value.decode()), int(unfinished))
            for kind, number, value, unfinished in lines
        }

    def add(self, outcomes: Mapping[Trial, Outcome]) -> None:
        lines = [f"\n{t.kind} {t.number} {o.value} {o.unfinished}." for t, o in outcomes.items()]
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write("".join(lines).encode())
        except OSError as error:
            self.trouble = f"{self.path.parent}: {error.strerror}"

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink()


def _sources(match: Match) -> list[Path]:
    package = Path(bowers.__file__).parent
    ours = [path for pattern in ("*.py", "*.npz") for path in sorted(package.rglob(pattern))]
    return ours + [source for name in match.bots if (source := source_of(name))]
