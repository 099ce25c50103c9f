"""What the server sends is plain dictionaries, checked by mypy, so that a position costs nothing extra."""

from pydantic import ConfigDict, with_config
from typing_extensions import TypeAliasType, TypedDict

OptionValue = TypeAliasType("OptionValue", bool | int | str)


# A field that is not declared fails the tests, and is never silently dropped.
@with_config(ConfigDict(extra="allow"))
class Shape(TypedDict):
    pass
