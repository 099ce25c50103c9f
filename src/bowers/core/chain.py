"""An immutable list that grows in constant time, so a late move costs no more than an early one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

T = TypeVar("T")
_new = object.__new__


class Chain(Generic[T]):
    __slots__ = ("before", "last", "length")
    before: Chain[T]
    last: T

    def __init__(self) -> None:
        self.length = 0

    @staticmethod
    def of(items: Iterable[T]) -> Chain[T]:
        chain: Chain[T] = Chain()
        for item in items:
            chain = chain.then(item)
        return chain

    def then(self, item: T) -> Chain[T]:
        longer: Chain[T] = _new(Chain)
        longer.before, longer.last, longer.length = self, item, self.length + 1
        return longer

    def __len__(self) -> int:
        return self.length

    def __reversed__(self) -> Iterator[T]:
        link = self
        while link.length:
            yield link.last
            link = link.before

    def __iter__(self) -> Iterator[T]:
        return reversed(list(reversed(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        # Link by link, pickle would run out of stack.
        return Chain.of, (list(self),)
