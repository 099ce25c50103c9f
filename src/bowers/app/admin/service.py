"""All that the operator can do. The page and the command are two ways to call it."""

from collections.abc import Callable, Iterable
from typing import assert_never

from bowers.app.admin import status
from bowers.app.admin.admission import DAY, Admission
from bowers.app.admin.protocol import AdminAnswer, AdminEntries, AdminEntry, AdminOrder, AdminStatus, Kind
from bowers.app.admin.repository import OPERATOR, AdminRepository
from bowers.app.club.registry import EveningRegistry
from bowers.app.people.keys import OneTimeKeys
from bowers.app.people.service import People
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.gate import Place
from bowers.app.rooms.settings import handle_of
from bowers.core.words import counted, listing, quoted

_LISTED = 50
_SIGNED_IN_DAYS = 30
_PLACES: dict[Kind, Place] = {"table": "tables", "club": "clubs", "circle": "circles"}


def _done(message: str, link: str | None = None) -> AdminAnswer:
    return {"done": True, "message": message, "link": link}


def _question(message: str) -> AdminAnswer:
    return {"done": False, "message": message, "link": None}


def _called(entry: AdminEntry) -> str:
    return f"{entry['what']} {entry['id']} ({entry['title']})"


class Admin:
    """A deletion that stops halfway can be ordered again, since the thing itself goes after its parts."""

    def __init__(
        self,
        store: AdminRepository,
        admission: Admission,
        people: People,
        evenings: EveningRegistry,
        links: OneTimeKeys,
        backups: Callable[[], str | None],
    ) -> None:
        self._store, self._admission, self._access = store, admission, admission.store
        self._people, self._evenings, self._rooms = people, evenings, evenings.rooms
        self._links, self._backups, self._peers = links, backups, evenings.rooms.services.peers

    async def sign_in(self, key: str, device: str, person: str) -> None:
        """The right is the device's, so no recovery code or joining of people passes it on."""
        async with self._links.using(key):
            await self._access.add_operator(device, handle_of(person), _SIGNED_IN_DAYS * DAY)

    async def status(self) -> AdminStatus:
        return await status.status(self._store, self._backups())

    async def find(self, what: Kind, words: str) -> AdminEntries:
        entries = await self._store.find(what, words.strip(), _LISTED + 1)
        return {"entries": entries[:_LISTED], "more": len(entries) > _LISTED}

    async def obey(self, order: AdminOrder, origin: str) -> AdminAnswer:
        match order.action:
            case "close":
                return await self._close(await self._subject(order))
            case "reopen":
                return await self._reopen(await self._subject(order))
            case "delete":
                return await self._delete(await self._subject(order), order.sure)
            case "ban" | "unban":
                return await self._ban(await self._person(order), order.action == "ban")
            case "uninvite":
                person = await self._person(order)
                if not await self._uninvite(person["id"]):
                    raise Refusal("conflict", f"The {_called(person)} is not a member.")
                return _done(f"The {_called(person)} needs a new invitation.")
            case "uninvite_all":
                if not order.sure:
                    return _question("Everyone but the operators will need a new invitation.")
                return _done(f"Uninvited {counted(await self._uninvite(None), 'member')}.")
            case "invite":
                key, _ = await self._admission.invitation(OPERATOR)
                return _done("Whoever opens this within a week becomes a member.", f"{origin}/?invite={key}")
            case "withdraw":
                await self._hang_up_on(await self._access.withdraw_invitations())
                return _done("No invitation made so far lets anyone in. Members stay members.")
            case "retain":
                return await self._retain(order.days, order.sure)
            case "link":
                minutes = counted(round(self._rooms.services.limits.transfer_seconds / 60), "minute")
                return _done(
                    f"This opens the operator's page on one device, for {_SIGNED_IN_DAYS} days. "
                    f"Use it within {minutes}, and send it to nobody else.",
                    f"{origin}/admin#key={await self._links.make(OPERATOR)}",
                )
            case "sign_out":
                await self._access.dismiss_operators()
                return _done("No device can open the operator's page now. bowers admin link lets one in.")
            case _:
                assert_never(order.action)

    async def _subject(self, order: AdminOrder) -> AdminEntry:
        is_person, id = order.what == "person", order.id.strip()
        entry = id.isalnum() and await self._store.entry(order.what, id.lower() if is_person else id.upper())
        if not entry:
            label = "id" if is_person else "code"
            raise Refusal("not_found", f"There is no {order.what} with the {label} {quoted(id)}.")
        return entry

    async def _person(self, order: AdminOrder) -> AdminEntry:
        if order.what != "person":
            raise Refusal("bad_request", f"That is for a person. A {order.what} can be closed or deleted.")
        return await self._subject(order)

    # Closing

    async def _close(self, entry: AdminEntry) -> AdminAnswer:
        what, code = entry["what"], entry["id"]
        if what == "person":
            return await self._ban(entry, True)
        places = [(_PLACES[what], code), *await self._store.parts(what, code)]
        await self._access.close(f"{what} {code}", places)
        self.hang_up({f"{place}/{each}" for place, each in places})
        return _done(f"Closed {_called(entry)}. Nothing of it is deleted.")

    def hang_up(self, places: set[str]) -> None:
        """On this server's clients there, who are told why when they say hello again."""
        self._rooms.hang_up(lambda client: client.place in places)

    async def _reopen(self, entry: AdminEntry) -> AdminAnswer:
        what, code = entry["what"], entry["id"]
        if what == "person":
            return await self._ban(entry, False)
        was_closed = await self._access.reopen(f"{what} {code}")
        if await self._access.is_closed(_PLACES[what], code):
            raise Refusal("conflict", f"The {_called(entry)} is closed with its club or circle. Reopen that.")
        return _done(f"Reopened {_called(entry)}." if was_closed else f"The {_called(entry)} was not closed.")

    async def _ban(self, person: AdminEntry, is_banned: bool) -> AdminAnswer:
        makers = await self._access.set_banned(person["id"], is_banned)
        if is_banned:
            await self._hang_up_on([person["id"], *makers])
        return _done(f"{'Banned' if is_banned else 'Lifted the ban on'} {_called(person)}.")

    async def _uninvite(self, handle: str | None) -> int:
        handles, makers = await self._access.uninvite(handle)
        await self._hang_up_on([*handles, *makers])
        return len(handles)

    async def _hang_up_on(self, handles: Iterable[str]) -> None:
        """One whose invitation has ended is given links with a new one when he says hello again."""
        for handle in dict.fromkeys(handles):
            await self._people.hang_up_everywhere("person", handle)

    # Deleting

    async def _delete(self, entry: AdminEntry, sure: bool) -> AdminAnswer:
        what, code = entry["what"], entry["id"]
        if what == "person":
            return await self._erase(entry, sure)
        if what == "table" and (circle := await self._store.circle_at(code)):
            reason = f"Table {code} holds the rules and seats of circle {circle}."
            raise Refusal("conflict", f"{reason} Close the table, or delete the circle.")
        parts = await self._store.parts(what, code)
        evenings, tables = ([each for at, each in parts if at == place] for place in ("evenings", "tables"))
        sizes = [
            counted(len(each), noun) for noun, each in (("evening", evenings), ("table", tables)) if each
        ]
        whole = _called(entry) + (f", with its {listing(sizes, 'and')}" if sizes else "")
        if not sure:
            return _question(f"This deletes {whole}, for good.")
        await self._delete_tables([code] if what == "table" else tables)
        for evening in evenings:
            await self._delete_evening(evening)
        if what != "table":
            async with self._peers.lock(f"{what} {code}"):  # A circle's save would put it back.
                await self._store.delete(_PLACES[what], [code])
        return _done(f"Deleted {whole}.")

    async def _delete_tables(self, codes: list[str]) -> None:
        await self._store.delete("tables", codes)
        for code in codes:
            await self._rooms.refresh(code)

    async def _delete_evening(self, code: str) -> None:
        try:
            session = await self._evenings.open(code)
            async with session.lock, session.exclusive():
                await session.delete()
        except Refusal as refusal:
            if refusal.code not in ("damaged", "not_found"):
                raise
        await self._store.delete("evenings", [code])

    async def _erase(self, entry: AdminEntry, sure: bool) -> AdminAnswer:
        if not sure:
            lost = "name, chat, devices and My play"
            return _question(f"This deletes {_called(entry)} for good: {lost}. The games stay, unnamed.")
        async with self._people.changing():
            await self._people.erase(await self._store.person_with(entry["id"]))
        return _done(f"Deleted {_called(entry)}.")

    async def _retain(self, days: int | None, sure: bool) -> AdminAnswer:
        if days and not sure:
            games = counted(await self._store.count_expired(days), "finished game")
            return _question(
                f"This deletes {games} now, and each other {counted(days, 'day')} after its end, for good. "
                "Those of circles, clubs and challenges stay."
            )
        await self._store.set_days(days)
        deleted = await self.expire()
        return _done(status.retention(days) + (f" Deleted {counted(deleted, 'game')}." if days else ""))

    async def expire(self) -> int:
        """Deletes the finished games that are older than the operator allows, if he has set a limit."""
        if (days := await self._store.days()) is None:
            return 0
        codes = await self._store.delete_expired(days, set(self._rooms.codes))
        for code in codes:
            await self._rooms.refresh(code)
        return len(codes)
