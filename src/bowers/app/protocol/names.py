"""Reading a list of names: what may be asked, and the answer."""

from pydantic import BaseModel

from bowers.app.protocol.shape import Shape


class NamesAsked(BaseModel):
    """The query. The body is the list itself. Several columns or answers are parted by commas."""

    pairs: bool = False
    sheet: str = ""
    columns: str = ""
    partner: str = ""
    answers: str = ""


class NamesQuery(Shape):
    pairs: bool
    sheet: str
    columns: str
    partner: str
    answers: str


class NamesEntry(Shape):
    row: int
    text: str
    name: str
    left_out: str | None


class NamesReading(Shape):
    says: str
    names: list[str]
    text: str
    couples: list[tuple[str, str]]
    entries: list[NamesEntry]
    headings: list[str]
    used: list[list[int]]
    query: NamesQuery


class NamesRead(Shape):
    question: str | None
    readings: list[NamesReading]
