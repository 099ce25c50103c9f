"""The server's log, as text or JSON. It holds no token, key, chat or hidden card.

Our own messages name none of those. But an exception's text can quote whatever was in hand, and so can a
library's message. So of an exception the log has only the type and the stack, and of a library's message only
the fixed words.
"""

import json
import logging
import re
import threading
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

log = logging.getLogger(__name__)
welcome = logging.getLogger("bowers.welcome")
"""Is heard at any level."""

_FRAME = re.compile(r'(?m)^  File "([^"]+)", line (\d+), in (\S+)$')
# What the system, SQLite and PostgreSQL call a failure. These come from fixed lists.
_CODES = ("strerror", "sqlite_errorname", "sqlstate")


class LogSettings(NamedTuple):
    format: Literal["text", "json"] = "text"
    level: Literal["info", "warning", "error"] = "warning"
    secrets: bool = False
    """Withhold nothing, for the sake of finding a fault."""


USUAL = LogSettings()


def configure(settings: LogSettings) -> None:
    handler, level = logging.StreamHandler(), logging.getLevelNamesMapping()[settings.level.upper()]
    handler.setFormatter(_Formatter(settings))
    # Below WARNING, uvicorn names each socket's address and websockets quotes each message.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    logging.getLogger("bowers").setLevel(level)
    welcome.setLevel(logging.INFO)
    logging.captureWarnings(True)
    threading.excepthook = lambda failure: log.error("A thread failed.", exc_info=failure.exc_value)


class _Formatter(logging.Formatter):
    def __init__(self, settings: LogSettings) -> None:
        super().__init__()
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        message = (record.getMessage() if self._settings.secrets else _discreet(record)).strip()
        errors = [self._described(each) for each in _chain(record.exc_info[1] if record.exc_info else None)]
        if self._settings.format == "json":
            time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
            line = {
                "time": time,
                "level": record.levelname.lower(),
                "logger": record.name,
                "message": message,
            }
            return json.dumps(line | ({"errors": errors} if errors else {}))
        lines = [f"{self.formatTime(record)} {record.levelname} {message}"]
        for error in reversed(errors):
            lines += ["Traceback (most recent call last):", *(f"  {frame}" for frame in error["stack"])]
            lines.append(": ".join(filter(None, (error["type"], error.get("text")))))
        return "\n".join(lines)

    def _described(self, error: BaseException) -> dict[str, Any]:
        frames: list[tuple[Any, ...]] = [
            (frame.f_code.co_filename, line, frame.f_code.co_name)
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        if type(error).__name__ == "RemoteTraceback":  # A worker process's stack comes back as text.
            frames = _FRAME.findall(str(error))
        stack = [f"{file}:{line} in {function}" for file, line, function in frames]
        return {"type": _name(error), "stack": stack} | (
            {"text": str(error)} if self._settings.secrets else {}
        )


def _discreet(record: logging.LogRecord) -> str:
    if record.name == "asyncio":  # It writes a task's result, or a callback's arguments, into the message.
        return re.split(r"[\n(<]", str(record.msg))[0]
    if not isinstance(record.msg, str):
        return type(record.msg).__name__
    if not (record.args and isinstance(record.args, tuple)):
        return record.msg
    is_ours = record.name.startswith("bowers.")

    def shown(value: object) -> object:
        if isinstance(value, BaseException):
            return ", from ".join(map(_name, _chain(value)))
        return value if is_ours or isinstance(value, int | float) else "..."

    return record.msg % tuple(map(shown, record.args))


def _name(error: BaseException) -> str:
    code = next(filter(None, (getattr(error, name, None) for name in _CODES)), None)
    return type(error).__name__ + (f" ({code})" if code else "")


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """An error, and then those behind it."""
    waiting, seen = [error], set()
    while waiting:
        if (error := waiting.pop(0)) is not None and id(error) not in seen:
            seen.add(id(error))
            yield error
            waiting.append(error.__cause__ if error.__suppress_context__ else error.__context__)
            waiting += error.exceptions if isinstance(error, BaseExceptionGroup) else ()
