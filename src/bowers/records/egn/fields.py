"""From an EGN file's text to its JSON, and from that to values of the right kinds."""

import json
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from bowers.core.options import whole_number
from bowers.core.words import quoted
from bowers.records.faults import FORMATS, Fault
from bowers.records.pasting import ignored_text, straightened

T = TypeVar("T")

FILE_TYPE = "Euchre Game Notation"
_TOOLS = "the npm package euchre-game-notation"
_ONE_BY_ONE = f"Take its games out with emn-match-extract, from {_TOOLS}, and open them one by one."
_KINDS = {dict: "an object", list: "a list", int: "a whole number", str: "text", bool: "true or false"}
# The file's type is the first field of its Protobuf, after a byte that early versions lack.
_BINARY = re.compile(rb"[\0-\2]?\n[\x14\x15]Euchre (Game|Match) Notation")
_START = re.compile(r"""\A\s*+(?=\{)|^[ \t\[]*+(?=\{\s*+["“](?i:file_?type)["”])""", re.MULTILINE)


def refuse_binary(data: bytes) -> None:
    found = _BINARY.match(data)
    if found and found[1] == b"Game":
        raise Fault(
            f"it is binary EGN (.egnb). Make text of it with egn-convert, from {_TOOLS}, "
            "as in: egn-convert game.egnb game.egn"
        )
    if found:
        raise Fault(
            f"it is a match of EGN games in binary (.emnb). "
            f"Make text of it with emn-match-convert. {_ONE_BY_ONE}"
        )


def looks_like(text: str) -> bool:
    found = _START.search(text)
    # A record of ours could hold such a line only inside a long string.
    return bool(found and not re.search(r"(?mi)^game *+=", text[: found.start()]))


def parsed(text: str) -> tuple[dict[str, Any], list[str]]:
    """The file's object, and a remark on any text around it."""
    found = _START.search(text)
    start = found.end() if found else 0
    try:
        file, end = _decoded(text, start)
    except Fault:
        # Names may hold curled quotes, so this comes second.
        file, end = _decoded(straightened(text), start)
    if file.get("kind") == "Bowers backup":
        raise Fault("it is a backup of the offline site. Restore it there, and open a game from My games.")
    if "my_play" in file:
        raise Fault("it is a download of My play, which holds no game's moves. Add it on the page My play.")
    kind = " ".join(get(file, "fileType", str, "").split())
    if kind.lower() == "euchre match notation":
        raise Fault(f"its fileType is {quoted(kind)}: it is a match (.emn) of EGN games. {_ONE_BY_ONE}")
    if kind.lower() != FILE_TYPE.lower() and (kind or value_of(file, "deals") is None):
        said = quoted(kind) if kind else "missing"
        raise Fault(f"it is JSON, but its fileType is {said}, and not {FILE_TYPE}. {FORMATS}")
    version = value_of(file, "version")
    if version is not None and quoted(version).strip('"v').split(".")[0] != "1":
        raise Fault(f"it is EGN version {quoted(version)}, and only versions 1.x can be read.")
    if re.search(r"(?i)file_?type", text[end:]):
        raise Fault("it holds more than one game. Save each in a file of its own.")
    around = f"{text[:start]}\n{text[end:]}".split("\n")
    return file, ignored_text([line for line in around if line.strip("[] \t")])


def _decoded(text: str, start: int) -> tuple[dict[str, Any], int]:
    try:
        return json.JSONDecoder(object_pairs_hook=_each_key_once).raw_decode(text, start)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise Fault("its JSON stops short: the file is cut off.", line=error.lineno) from None
        problem = f"this is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        if text[: error.pos].rstrip().endswith(",") and text[error.pos] in "]}":
            problem = f"JSON allows no comma before the {text[error.pos]} at column {error.colno}."
        elif text.startswith(("//", "/*", "#"), error.pos):
            problem = f"JSON allows no comments, and there is one at column {error.colno}."
        raise Fault(problem, line=error.lineno) from None
    except RecursionError:
        raise Fault("its brackets are nested too deeply.") from None
    except ValueError:
        raise Fault("it holds a number too long to read.") from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    first: dict[str, Any] = {}
    for name, value in pairs:
        if first.setdefault(key(name), value) != value:
            raise Fault(f"{quoted(name)} is given twice in one place, with different values.")
    return dict(pairs)


def key(name: str) -> str:
    # Versions 1.0 and 1.1 wrote initial_state for initialState, and so on.
    return name.replace("_", "").lower()


def value_of(holder: Mapping[str, Any], name: str) -> Any:
    return next((value for written, value in holder.items() if key(written) == key(name)), None)


def get(holder: Mapping[str, Any], name: str, kind: type[T], default: T | None = None) -> T:
    value = value_of(holder, name)
    if kind is int and isinstance(value, str | float):
        number = whole_number(str(value).removesuffix(".0"))
        value = value if number is None else number
    elif kind is bool and isinstance(value, str):
        value = {"true": True, "false": False}.get(value.lower(), value)
    if value is None and default is not None:
        return default
    if type(value) is not kind:
        raise Fault(
            f"{name} is missing." if value is None else f"{name} must be {_KINDS[kind]}, not {quoted(value)}."
        )
    return value


def each(holder: Mapping[str, Any], name: str, kind: type[T], most: int) -> list[T]:
    items = get(holder, name, list, [])
    if len(items) > most:
        raise Fault(f"{name} has {len(items):,} entries, and may have {most} at most.")
    return [get({name: item}, name, kind) for item in items]


def others(holder: Mapping[str, Any], known: str) -> list[str]:
    """The keys that hold something, other than the `known` ones."""
    ours = set(map(key, known.split()))
    return [
        name for name, value in holder.items() if key(name) not in ours and value not in (None, "", [], {})
    ]
