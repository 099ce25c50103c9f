"""Reading a list of names: what may be asked, and the answer."""

from pydantic import BaseModel

from bowers.wire.shape import Shape


class NamesAsked(BaseModel):
    """The query. The body is the list itself."""

    pairs: bool = False


class NamesReading(Shape):
    says: str
    names: list[str]
    text: str


class NamesRead(Shape):
    question: str | None
    readings: list[NamesReading]
