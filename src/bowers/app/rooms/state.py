"""A table as it stands, and what can be read from it. Only `Room` and its bases change it."""

import asyncio
import time

from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Status, Update, Verified
from bowers.app.rooms import fairness, game, move_credit
from bowers.app.rooms.client import Client, encode
from bowers.app.rooms.peers import Visitor
from bowers.app.rooms.services import Offload, Services, StoredRoom
from bowers.core.errors import BowersError
from bowers.core.state import State
from bowers.records import loads


class RoomState:
    def __init__(self, code: str, stored: StoredRoom, services: Services) -> None:
        self.code = code
        self.services, self.store, self.limits = services, services.store, services.limits
        self.settings = stored.settings
        self.opening = stored.opening
        self.version = stored.version
        self.revision = stored.revision
        self.steps = list(stored.steps)
        self.proxies: list[move_credit.Proxy] = []
        self.chat = stored.chat
        self.state: State | None = None
        self.is_abridged = False
        """`state` is of a finished game, and lacks the earlier deals. `whole_game` has them."""
        self.lock = asyncio.Lock()
        self.clients: list[Client] = []
        self.elsewhere: list[Visitor] = []
        """Those who are here by way of other servers."""
        self.waiting_since = time.monotonic()
        self.host_seen = time.time()
        """When the host left, or else when the first of the others came."""
        self.deal_just_ended: int | None = None
        self.fell_back = False
        self.is_deleted = False

    @property
    def status(self) -> Status:
        return "waiting" if self.state is None else "over" if self.state.over else "playing"

    def in_play(self) -> State:
        if self.state is None:
            raise Refusal("conflict", "The game has not started.")
        if self.state.over:
            raise Refusal("conflict", "The game is over.")
        return self.state

    @property
    def _replayer(self) -> Offload:
        is_short = len(self.steps) <= self.limits.quick_steps
        return self.services.offload_quick if is_short else self.services.offload

    async def whole_game(self) -> State | None:
        if self.is_abridged and self.opening:
            try:
                state = await self._replayer(game.replay, self.opening, self.steps)
            except BowersError as error:
                raise self.store.mark_damaged(self.code, error) from None
            if not state.over:
                raise self.store.mark_damaged(self.code, ValueError("Its last moves are missing."))
            self.state, self.is_abridged = game.named(state, self.settings), False
        return self.state

    @property
    def everyone(self) -> list[Client | Visitor]:
        return [*self.clients, *self.elsewhere]

    def is_present(self, person: str | None) -> bool:
        return person is not None and any(each.person == person for each in self.everyone)

    @property
    def leads(self) -> bool:
        """Whether this is the server to move the bots. If two think so, the store takes only one's move."""
        server = self.services.peers.server
        return all(self.clients and server < each.server for each in self.elsewhere)

    def keeps_time_for(self, seat: int) -> bool:
        """A player's own server knows when his page showed him his turn."""
        holder = self.settings.seats[seat].holder
        return any(each.person == holder for each in self.clients) if self.is_present(holder) else self.leads

    def host_awaited_for(self) -> float:
        """The seconds for which nobody may yet act for a host who is away from the lobby."""
        settings = self.settings
        is_standing = settings.circle and settings.host_awaited  # Its link was sent before its first game.
        if self.state or is_standing or self.is_present(settings.host):
            return 0
        if settings.host_came:
            return max(0, self.host_seen + self.limits.host_seconds - time.time())
        is_expected = settings.pending_seat(settings.host) is not None
        return max(0, settings.host_awaited - time.time()) if is_expected else 0

    def is_host(self, client: Client) -> bool:
        return client.person == self.settings.host or (self.may_admit(client) and not self.host_awaited_for())

    def may_admit(self, client: Client) -> bool:
        """A host who is waited for may be the very one who is asking for her seat, from another device."""
        settings = self.settings
        deputy = client.seat is not None and not (settings.open or self.is_present(settings.host))
        return deputy or client.person == settings.host

    def undo_point(self, seat: int | None) -> int | None:
        """How many steps would stand if this seat took back its last choice, or None if it may not."""
        settings = self.settings
        if (
            seat is None
            or self.status != "playing"
            or settings.has_company
            or settings.counts
            or settings.open
        ):
            return None
        return next((n for n in reversed(range(len(self.steps))) if self.steps[n].chosen), None)

    async def must_be_visible_to(self, person: str | None) -> None:
        """Nothing of a duplicate deal reaches anyone who has yet to play it."""
        settings = self.settings
        if (
            settings.duplicate
            and settings.seat_of(person) is None
            and not await self.services.may_see(self.code, settings, person)
        ):
            reason = "until the round is over" if settings.evening else "until you have played them yourself"
            raise Refusal("forbidden", f"Others have these deals still to play, so they are secret {reason}.")

    async def public_record(self, person: str | None = None) -> str:
        await self.must_be_visible_to(person)
        if self.settings.open and self.status != "over":
            raise Refusal("conflict", "At an open table there is no record or review until the game ends.")
        if (state := await self.whole_game()) is None or not game.has_record(state):
            reason = "There is no record until a deal is finished: it would show hidden cards."
            raise Refusal("conflict", reason)
        # Play goes on meanwhile, so the steps are taken as they stand.
        steps = tuple(self.steps)
        return await self.services.offload(move_credit.record, state, self.settings, self.version, steps)

    async def verify(self) -> Verified:
        if not self.settings.provable:
            raise Refusal(
                "conflict", "This table's deals were not shuffled for it, so there is nothing to prove."
            )
        if self.status != "over":
            raise Refusal("conflict", "The deals can be checked once the game is over.")
        played = await self.services.offload(loads, await self.public_record())
        return fairness.report(await self.services.offload(fairness.verify, played), fairness.remarks(played))

    def broadcast(self, message: Update) -> None:
        text = encode(message)
        for client in self.clients:
            client.send(text)
