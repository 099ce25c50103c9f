"""The options that every card game has: when it ends."""

from dataclasses import dataclass

from bowers.core.options import Options, option


def target_option(classic: int, modern: int | None = None) -> int:
    return option(classic, "Points that win the game; 0 for none.", modern=modern)


def deals_option(default: int = 0) -> int:
    return option(default, "Deals after which the game ends, counting those thrown in; 0 for no limit.")


@dataclass(frozen=True)
class CardOptions(Options):
    target: int = target_option(10)
    deals: int = deals_option()
