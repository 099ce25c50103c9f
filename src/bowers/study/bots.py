"""The names of those who play the other seats."""

from bowers.bots.temperament import LEANINGS, named, parted


def in_full(name: str) -> str:
    """A temperament by itself is `instinct`'s."""
    temperament = name.strip().lower().replace("timid", "cautious")
    return named("instinct", temperament) if temperament in LEANINGS else name


def is_compiled(name: str) -> bool:
    return parted(name).level == "instinct"
