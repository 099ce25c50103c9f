"""Who a message comes from, and what he has the right to do."""

from typing import NamedTuple

from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.client import Client
from bowers.app.rooms.room import Room


class Caller(NamedTuple):
    room: Room
    client: Client

    def person(self) -> str:
        if self.client.person is None:
            raise Refusal("no_token", "Say hello with a token to do that.")
        return self.client.person

    def seat(self) -> int:
        if self.client.seat is None:
            raise Refusal("forbidden", "You have no seat at this table.")
        return self.client.seat

    def holds(self, seat: int) -> bool:
        return seat in self.room.settings.seats_of(self.client.person)

    def must_be_host(self) -> None:
        if not self.room.is_host(self.client):
            raise Refusal("forbidden", "Only the host can do that.")

    def must_be_waiting(self) -> None:
        if self.room.status != "waiting":
            raise Refusal("conflict", "The game has already started.")
