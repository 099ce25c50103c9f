"""A chart as it is printed: a sheet for each seat."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from bowers.study.answer import aligned


@dataclass(frozen=True)
class Call:
    call: str
    least: int | None
    """The count that it needs, if any."""
    gains: tuple[tuple[int, float], ...]
    """At each count, its average points over a pass; for going alone, over playing with partner."""


@dataclass(frozen=True)
class Count:
    title: str
    points: dict[str, int]
    calls: tuple[Call, ...]


@dataclass(frozen=True)
class Section:
    """One turn to call."""

    title: str
    advice: str
    counts: tuple[Count, ...]
    reach: float
    """The share of deals that come to it."""
    calling: float
    """The share of those in which the chart calls."""
    loss: float
    """Points each time, beside the best call for the very hand."""
    error: float


@dataclass(frozen=True)
class Sheet:
    seat: int
    title: str
    sections: tuple[Section, ...]
    loss: float
    """Points a deal in this seat."""
    error: float


@dataclass(frozen=True)
class Chart:
    game: str
    title: str
    rules: str
    loss: float
    """Points a deal, for one player who takes each seat in turn."""
    error: float
    seats: tuple[Sheet, ...]
    notes: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def loss_in_figures(self, of: "Chart | Sheet") -> str:
        places = 4 if self.loss < 0.02 else 3 if self.loss < 0.2 else 2
        return f"{of.loss:.{places}f} ± {of.error:.{places}f}"

    def loss_in_words(self, of: "Chart | Sheet") -> str:
        where = "over all the seats" if of is self else "in this seat"
        return f"{self.loss_in_figures(of)} points a deal {where}"

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"{self.title}. {self.rules}."
        for sheet in self.seats:
            for section in sheet.sections:
                yield from ("", f"{sheet.title}: {section.title.lower()}", section.advice)
                for count in section.counts:
                    yield from ("", f"  {count.title}")
                    yield from (
                        f"    {line}" for line in aligned([*map(list, rows_of(count))] or [[""]]) if line
                    )
                    yield from (f"    {call_in_words(call)}" for call in count.calls)
            yield from ("", f"Beside perfect advice, this loses {self.loss_in_words(sheet)}.")
        yield from ("", *self.notes, f"The chart loses {self.loss_in_words(self)}.")


def rows_of(count: Count) -> list[tuple[str, str]]:
    return [(name, str(points)) for name, points in count.points.items()]


def call_in_words(call: Call) -> str:
    return f"{call.call}: {'any count' if call.least is None else f'{call.least} or more'}"
