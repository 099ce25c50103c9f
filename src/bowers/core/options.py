"""A game's options: declared once, as the fields of a dataclass, and checked here."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, TypeAlias, TypeVar, cast

from bowers.core.errors import BadOption
from bowers.core.words import listing, quoted, slug

Value: TypeAlias = bool | int | str
V = TypeVar("V", bool, int, str)

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Option:
    name: str
    classic: Value
    modern: Value
    help: str
    choices: tuple[Value, ...] = ()
    least: int = 0
    most: int = 1_000_000
    label: str = ""
    """What players call it. Left out, it is made from the name."""
    value_labels: Mapping[Value, str] = dataclasses.field(default_factory=dict, hash=False)
    """What players call those values that do not speak for themselves."""
    presets: Mapping[str, Value] = dataclasses.field(default_factory=dict, hash=False)
    """Its default in each regional preset that changes it. Otherwise such a preset is `modern`."""
    phrase: str = ""
    """How a host would announce it, with `{}` for the value: "Game is {}". Left out, the label serves."""
    phrases: Mapping[Value, str] = dataclasses.field(default_factory=dict, hash=False)
    """The same for those values that need words of their own, such as False."""
    announced: bool = False
    """Whether a table is told of it even when it is as usual, unless it is 0."""

    @property
    def type(self) -> str:
        return type(self.classic).__name__

    def default(self, preset: str) -> Value:
        return self.presets.get(preset, self.classic if preset == "classic" else self.modern)

    def said(self, value: Value) -> str:
        """This value as a host would announce it."""
        if value in self.phrases:
            return self.phrases[value]
        if isinstance(value, bool):
            return self.label if value else f"{self.label}: off"
        named = self.value_labels.get(value, value)
        return self.phrase.format(named) if self.phrase else f"{self.label}: {named}"

    def read(self, given: object) -> Value:
        """The value meant, whether it comes typed on a command line or as itself."""
        value = given
        if isinstance(given, str) and self.type == "bool":
            value = _TRUTH.get(slug(given), given)
        elif self.type == "int":
            value = whole_number(given)
        elif isinstance(given, str):
            value = next((c for c in self.choices if slug(str(c)) == slug(given)), given)
        if type(value) is type(self.classic) and self._allows(value):
            return value
        raise BadOption(self.name, f"must be {self.expects}, not {quoted(given)}.")

    def _allows(self, value: Value) -> bool:
        if self.choices:
            return value in self.choices
        return isinstance(value, bool | str) or self.least <= value <= self.most

    @property
    def expects(self) -> str:
        if self.choices:
            return listing(self.choices, "or")
        whole = f"a whole number from {self.least} to {self.most:,}"
        return {"bool": "true or false", "int": whole, "str": "text"}[self.type]

    def to_json(self) -> dict[str, Any]:
        bounds = {"least": self.least, "most": self.most} if self.type == "int" and not self.choices else {}
        return {
            "name": self.name,
            "label": self.label,
            "type": self.type,
            "defaults": {"classic": self.classic, "modern": self.modern, **self.presets},
            "choices": list(self.choices),
            "value_labels": {str(value): label for value, label in self.value_labels.items()},
            "help": self.help,
            **bounds,
        }


def whole_number(given: object) -> int | None:
    """The integer that `given` is or spells. True is not 1 here."""
    if isinstance(given, str):
        digits = given.strip().removeprefix("-")
        return int(given) if digits.isdecimal() and len(digits) < 20 else None
    if isinstance(given, bool) or not hasattr(given, "__index__"):
        return None
    return int(given.__index__())


def option(classic: V, help: str, *, modern: V | None = None, **details: Any) -> V:
    """Declare an option, with its default in each preset. `details` are Option's other fields."""
    declared = Option("", classic, classic if modern is None else modern, help, **details)
    return cast(V, dataclasses.field(metadata={"option": declared}))


@dataclass(frozen=True)
class Options:
    """The rules in force at one table. Each game adds its own fields."""

    players: int
    preset: str

    common: ClassVar[tuple[str, ...]] = ()
    """The few options that most tables have a view on, which a form asks first."""
    topics: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Headings for the rest, in a form's order. An option follows any that it depends on."""

    @classmethod
    def implied_by(cls, players: int) -> dict[str, Value]:
        """The defaults that a table of this size has in every preset, such as a larger pack."""
        return {}

    def idle(self) -> set[str]:
        """The options that do not apply, given the others. `check` may refuse them, or they do nothing."""
        return set()

    def check(self) -> None:
        """Raise BadOption if the options cannot go together."""

    def chosen(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in _chosen_names(cast(type, type(self)))}


@cache
def _chosen_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind) if field.metadata)


def unless(applies: object, *names: str) -> set[str]:
    """For `Options.idle`: these options, unless the condition under which they apply holds."""
    return set() if applies else set(names)


def declared(kind: type[Options]) -> Mapping[str, Option]:
    options = {field.name: field.metadata["option"] for field in dataclasses.fields(kind) if field.metadata}
    return {
        name: dataclasses.replace(each, name=name, label=each.label or name.replace("_", " ").capitalize())
        for name, each in options.items()
    }
