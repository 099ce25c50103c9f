"""Eureka's moves, which are a verb and some numbers: as people type them, and taken apart."""

import re
from functools import lru_cache

from bowers.core.moves import Move

DRAW, DONE = Move("draw"), Move("done")


@lru_cache(maxsize=1 << 16)
def numbers_in(move: Move) -> tuple[int, ...]:
    """A move's slots and seats, in order."""
    return tuple(int(number) for number in re.findall(r"\d+", move))


def spell(verb: str, words: list[str]) -> list[Move]:
    """The move, legal or not, that typed words mean; or none."""
    phrase = " ".join(words)
    if not verb or not re.fullmatch(r"(\d{1,3}\b|from|at|to|seat|slot|[ -])*", phrase):
        return []
    numbers = [int(number) for number in re.findall(r"\d+", phrase)]
    if verb == "start" and len(numbers) == 1:
        numbers *= 2
    links = {"start": ["-"], "call": [" from ", " at "], "move": [" "]}.get(verb, [])
    if len(numbers) > len(links) + 1:
        return []
    return [Move(verb + "".join(f"{link}{n}" for link, n in zip([" ", *links], numbers, strict=False)))]
