"""What a client may send, and the reading of it."""

import unicodedata
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError, from_json
from typing_extensions import TypeAliasType

from bowers.app.protocol import limits
from bowers.app.protocol.refusal import Refusal
from bowers.core.words import name_key

# Controls and line breaks, and the marks that would turn a neighbour's text back to front.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def _typed(what: str, longest: int) -> AfterValidator:
    def check(text: str) -> str:
        text = text.strip()
        if len(text) > longest:
            problem = f"can have at most {longest} characters"
        elif any(
            unicodedata.category(c) in _UNPRINTABLE or unicodedata.bidirectional(c) in _REORDERING
            for c in text
        ):
            problem = "cannot have control characters"
        elif all(unicodedata.category(c)[0] in "CZM" for c in text) or not name_key(text):
            problem = "cannot be blank"
        else:
            return text
        raise PydanticCustomError("sentence", "{what} {problem}.", {"what": what, "problem": problem})

    return AfterValidator(check)


TOKEN_PATTERN = "[0-9a-f]{64}"

Name = Annotated[str, _typed("A name", limits.NAME_LENGTH)]
Title = Annotated[str, _typed("A title", limits.TITLE_LENGTH)]
Handle = Annotated[str, Field(pattern="^[0-9a-f]{20}$")]
Pace = Annotated[float, Field(ge=limits.PACE_SECONDS[0], le=limits.PACE_SECONDS[1])]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class TableRules(Strict):
    game: str
    players: int | None = None
    preset: str | None = None
    options: dict[str, Any] = {}


class NewTable(TableRules):
    fit: bool = False
    bots: str | list[str] | None = None
    partner: str | None = None
    pace: Pace = 0.9
    clock: int = 0
    hints: bool = True


class Hint(Strict):
    version: int


class Question(TableRules):
    hand: str
    turn_up: str = ""
    seat: int | str = "first"
    score: str = ""
    moves: str = ""
    drawn: str = ""


class StudyQuestion(Question):
    holds: Annotated[list[str], Field(max_length=12)] = []
    plans: Annotated[list[str], Field(max_length=12)] = []
    others: Literal["instinct", "timid", "bold"] = "instinct"
    partner: Literal["instinct", "timid", "bold"] | None = None
    clues: bool = True


class Again(Strict):
    number: int
    bots: str | list[str] | None = None
    partner: str | None = None
    pace: Pace = 0.9


class Numbered(Strict):
    """A socket's message. Its answer carries the same `id`."""

    id: int | str | None = None


class Hello(Numbered):
    type: Literal["hello"]
    token: Annotated[str, Field(pattern=f"^{TOKEN_PATTERN}$")] | None = None
    seat: int | None = None
    key: str | None = None
    invitation: str | None = None
    brief: bool = False
    paced: bool = False


class Sit(Numbered):
    type: Literal["sit"]
    name: Name
    entropy: Annotated[str, Field(pattern="^[0-9a-fA-F]{16,64}$")]
    seat: int | None = None
    bot: bool = False
    beside: bool = False


class Look(Numbered):
    type: Literal["look"]
    seat: int


class Arrange(Numbered):
    type: Literal["arrange"]
    order: list[int]


class Remove(Numbered):
    type: Literal["remove"]
    who: Handle


class Talk(Numbered):
    type: Literal["talk"]
    freely: bool


class Leave(Numbered):
    type: Literal["leave"]
    seat: int | None = None


class Configure(Numbered):
    type: Literal["configure"]
    bots: str | list[str] | None = None
    pace: Pace | None = None
    clock: int | None = None
    hints: bool | None = None
    rules: TableRules | None = None


class Play(Numbered):
    type: Literal["move"]
    version: int
    moves: Annotated[list[str], Field(min_length=1, max_length=limits.MOVES_AT_ONCE)]


class Undo(Numbered):
    type: Literal["undo"]
    version: int


class Claim(Numbered):
    type: Literal["claim"]
    version: int


class Shown(Numbered):
    type: Literal["shown"]
    version: int


class Admit(Numbered):
    type: Literal["admit", "decline"]
    seat: int


class Readmit(Numbered):
    type: Literal["readmit"]
    name: Name


class StandIn(Numbered):
    type: Literal["stand_in"]
    seat: int


class Chat(Numbered):
    type: Literal["chat"]
    text: Annotated[str, _typed("A line of chat", limits.CHAT_LENGTH)]
    name: Name | None = None


class Bare(Numbered):
    type: Literal["start", "resume", "transfer", "rematch", "ping"]


_Seating = Sit | Look | Arrange | Admit | Readmit | Remove | Leave | StandIn
Message = Hello | _Seating | Configure | Play | Claim | Undo | Shown | Chat | Talk | Bare

ClientMessage = TypeAliasType("ClientMessage", Annotated[Message, Field(discriminator="type")])
MESSAGE: TypeAdapter[Message] = TypeAdapter(ClientMessage)

T = TypeVar("T")


def read_object(text: str | bytes) -> dict[str, Any]:
    try:
        data = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal("bad_request", f"That is not JSON: {error}.") from None
    if not isinstance(data, dict):
        raise Refusal("bad_request", "Send a JSON object.")
    return data


def _longest_text(value: object) -> int:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return max(map(_longest_text, value), default=0)
    return len(value) if isinstance(value, str) else 0


def take_id(data: dict[str, Any]) -> int | str | None:
    """Read before the rest, so that even a refusal can carry it."""
    number = data.pop("id", None)
    if not (number is None or (isinstance(number, int | str) and len(str(number)) <= 64)):
        raise Refusal("bad_request", "id: must be an integer or a string of at most 64 characters.")
    return number


def _within_length(data: dict[str, Any]) -> dict[str, Any]:
    if _longest_text(data) > limits.TEXT_LENGTH:
        reason = f"That is far too long: no text may pass {limits.TEXT_LENGTH:,} characters."
        raise Refusal("bad_request", reason)
    return data


def read_body(body: bytes) -> dict[str, Any]:
    """A request's JSON, ready to be validated."""
    return _within_length(read_object(body))


def read_message(shape: TypeAdapter[T], data: dict[str, Any]) -> T:
    try:
        return shape.validate_python(_within_length(data))
    except ValidationError as error:
        first = error.errors()[0]
        raise invalid(
            next((part for part in first["loc"] if part != data.get("type")), "type"), first
        ) from None


def invalid(field: str | int, error: ErrorDetails) -> Refusal:
    """A validation error, as a client is told of it."""
    return Refusal(
        "bad_request", error["msg"] if error["type"] == "sentence" else f"{field}: {error['msg']}."
    )
