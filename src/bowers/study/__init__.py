"""Questions about many deals: what a class of hands should do, the chances of the game, a bidding chart.

Nothing is loaded until it is used, since each of these needs the compiler.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bowers.study.answer import Answer
    from bowers.study.asking import ask
    from bowers.study.charting.making import chart
    from bowers.study.scores import chances

__all__ = ["Answer", "ask", "chances", "chart"]

_HOMES = {"Answer": "answer", "ask": "asking", "chances": "scores", "chart": "charting.making"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bowers.study' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
