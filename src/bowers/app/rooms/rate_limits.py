"""Token buckets, which measure a rate."""

import time
from collections.abc import Callable
from functools import lru_cache

from bowers.app.protocol.limits import Limits, Rate
from bowers.app.protocol.refusal import Refusal


class Bucket:
    """Allows `rate.burst` things at once, and refills at `rate.per_second`."""

    __slots__ = ("_at", "_left", "_rate")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._at = time.monotonic()

    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._at) * self._rate.per_second)
        self._at = now
        return self._left

    def take(self, amount: float = 1) -> bool:
        if self.left() < amount:
            return False
        self._left -= amount
        return True

    def owe(self, amount: float) -> None:
        """Take what has been used already. The debt is at most a burst, so that it is soon paid."""
        self._left = max(self.left() - amount, -self._rate.burst)

    def seconds_in_debt(self) -> float:
        return max(0, -self.left() / self._rate.per_second)


def buckets(rate: Rate) -> Callable[[str], Bucket]:
    """A bucket for each address, keeping only the most recently used."""
    return lru_cache(maxsize=10_000)(lambda address: Bucket(rate))


class Quota:
    """A rate for each address, and the refusal for one that has passed it."""

    def __init__(self, rate: Rate, refusal: str) -> None:
        self._buckets, self._refusal = buckets(rate), refusal

    def spend(self, address: str, amount: float = 1) -> None:
        if not self._buckets(address).take(amount):
            raise Refusal("too_fast", self._refusal)


class WrongCodes:
    """Keeps an address from finding codes by guessing. Only a wrong one costs it anything."""

    def __init__(self, limits: Limits) -> None:
        self._left = buckets(limits.unknown_codes)

    def must_allow(self, address: str) -> None:
        if self._left(address).left() < 1:
            raise Refusal("too_fast", "Too many wrong codes have come from your address. Wait a moment.")

    def note(self, address: str) -> None:
        self._left(address).take()


class Quotas:
    """Those that several routes share."""

    def __init__(self, limits: Limits) -> None:
        too_many = "Too many {} have come from your address. Wait a {}.".format
        self.questions = Quota(limits.questions, too_many("questions", "moment"))
        self.practice = Quota(limits.practice, too_many("requests", "moment"))
        self.uploads = Quota(limits.uploads, too_many("files", "minute"))
        self.accounts = Quota(limits.accounts, too_many("changes of device", "minute"))
        self.planning = Quota(limits.new_evenings, too_many("evenings and charts", "minute"))
        self.received = Quota(limits.received, "Too much has been sent from your address. Wait a minute.")
        self.review_files = Quota(
            limits.review_files,
            "Your address has sent all the files that one may for now. Use bowers review.",
        )
